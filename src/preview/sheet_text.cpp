// stb_easy_font's letters are blocks of pixels. Joining the centres of neighbouring pixels makes
// them strokes, which can be drawn smoothly at any size with no font file.

#include "sheet_text.hpp"

#include "leafwrap/core/math.hpp"

#include <algorithm>
#include <map>
#include <set>

// The header defines functions that we have no use for.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_easy_font.h>

namespace leafwrap::sheet {
namespace {

/// In the font's units.
constexpr float stroke_radius = 0.52F;
constexpr float letter_gap = -0.2F;

struct Stroke {
    Vec2 from;
    Vec2 to;
};

struct Glyph {
    std::vector<Stroke> strokes;
    float advance = 0;
};

using Dots = std::set<std::pair<int, int>>;

Glyph join_dots(const Dots& dots, int advance) {
    Glyph glyph{.advance = advance + letter_gap};
    for (const auto& [x, y] : dots) {
        for (const auto& [right, down] : {std::pair(0, 0), {1, 0}, {0, 1}, {1, 1}, {-1, 1}}) {
            const bool cuts_corner =
                right != 0 && down != 0 &&
                (dots.contains({x + right, y}) || dots.contains({x, y + down}));
            if (dots.contains({x + right, y + down}) && !cuts_corner) {
                glyph.strokes.push_back({Vec2(x, y), Vec2(x + right, y + down)});
            }
        }
    }
    return glyph;
}

Glyph ascii_glyph(char letter) {
    struct Corner {
        float x, y, z;
        std::uint32_t color;
    };
    std::array<std::array<Corner, 4>, 32> quads{};
    std::array<char, 2> text{letter, 0};
    const int count = stb_easy_font_print(0, 0, text.data(), nullptr, quads.data(), sizeof(quads));
    Dots dots;
    for (const auto& quad : std::span(quads).first(count)) {
        for (int y = static_cast<int>(quad[0].y); y < quad[2].y; ++y) {
            for (int x = static_cast<int>(quad[0].x); x < quad[2].x; ++x) {
                dots.emplace(x, y);
            }
        }
    }
    return join_dots(dots, stb_easy_font_width(text.data()));
}

const Glyph& glyph_of(std::string_view character) {
    static const auto font = [] {
        std::map<std::string, Glyph, std::less<>> glyphs;
        for (char letter = ' '; letter <= '~'; ++letter) {
            glyphs[{letter}] = ascii_glyph(letter);
        }
        glyphs["°"] = join_dots({{1, 0}, {0, 1}, {2, 1}, {1, 2}}, 4);
        return glyphs;
    }();
    const auto found = font.find(character);
    return found == font.end() ? font.at("?") : found->second;
}

std::vector<std::string_view> characters_of(std::string_view text) {
    const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
    std::vector<std::string_view> characters;
    while (!text.empty()) {
        const auto size = std::find_if_not(text.begin() + 1, text.end(), continues) - text.begin();
        characters.push_back(text.substr(0, size));
        text.remove_prefix(size);
    }
    return characters;
}

float width_of(std::string_view text, const Pen& pen) {
    float units = 0;
    for (const std::string_view character : characters_of(text)) {
        units += glyph_of(character).advance;
    }
    return units * pen.scale;
}

float distance_to(const Stroke& stroke, const Vec2& point) {
    const Vec2 along = stroke.to - stroke.from;
    // Strokes are a unit long or more, or else dots.
    const float share = (point - stroke.from).dot(along) / std::max(along.squaredNorm(), 1.0F);
    return (stroke.from + std::clamp(share, 0.0F, 1.0F) * along - point).norm();
}

void draw_glyph(Canvas& canvas, const Glyph& glyph, const Pen& pen, const Vec2& corner) {
    // From the line's corner to the centre of the font's first pixel.
    const Vec2 inset(0.5F, 3.5F);
    const int right = std::min<int>(canvas.width, corner.x() + glyph.advance * pen.scale + 1);
    const int bottom = std::min<int>(canvas.height(), corner.y() + pen.line_height());
    for (int y = static_cast<int>(corner.y()); y < bottom; ++y) {
        for (int x = static_cast<int>(corner.x()); x < right; ++x) {
            const Vec2 point = (Vec2(x + 0.5F, y + 0.5F) - corner) / pen.scale - inset;
            float cover = 0;
            for (const Stroke& stroke : glyph.strokes) {
                const float inside = (stroke_radius - distance_to(stroke, point)) * pen.scale;
                cover = std::clamp(inside + 0.5F, cover, 1.0F);
            }
            Color& pixel = canvas.at(x, y);
            for (std::size_t channel = 0; channel < pixel.size(); ++channel) {
                pixel[channel] += std::lround(cover * (pen.color[channel] - pixel[channel]));
            }
        }
    }
}

} // namespace

std::vector<std::string> wrap_text(std::string_view text, const Pen& pen, int width) {
    std::vector<std::string> lines(1);
    float used = 0;
    for (const std::string_view character : characters_of(text)) {
        used += width_of(character, pen);
        if (used > width && character != " ") {
            std::string carried;
            if (const std::size_t space = lines.back().rfind(' '); space != std::string::npos) {
                carried = lines.back().substr(space + 1);
                lines.back().resize(space);
            }
            used = width_of(carried, pen) + width_of(character, pen);
            lines.push_back(std::move(carried));
        }
        lines.back() += character;
    }
    return lines;
}

std::string fit_text(std::string_view text, const Pen& pen, int width) {
    float excess = width_of(text, pen) - width;
    if (excess <= 0) {
        return std::string(text);
    }
    excess += width_of("...", pen);
    for (const std::string_view character : characters_of(text)) {
        if (excess <= 0) {
            break;
        }
        excess -= width_of(character, pen);
        text.remove_prefix(character.size());
    }
    return "..." + std::string(text);
}

void draw_text(Canvas& canvas, std::string_view text, const Pen& pen, int left, int top) {
    Vec2 corner(left, top);
    for (const std::string_view character : characters_of(text)) {
        draw_glyph(canvas, glyph_of(character), pen, corner);
        corner.x() += glyph_of(character).advance * pen.scale;
    }
}

} // namespace leafwrap::sheet
