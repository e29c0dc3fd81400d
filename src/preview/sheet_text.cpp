#include "sheet_text.hpp"

#include "sheet_font.hpp"

#include <algorithm>

namespace leafwrap::sheet {
namespace {

constexpr std::string_view ellipsis = "…";

/// Half a stroke's width, in the font's units.
float stroke_radius(const Pen& pen) { return pen.bold ? 1.12F : 0.8F; }

/// Pixels for each of the font's units. Strokes reach past their paths.
float scale_of(const Pen& pen) { return pen.size / (capital_height + 2 * stroke_radius(pen)); }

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
        units += glyph_of(character).advance + stroke_radius(pen) / 2;
    }
    return units * scale_of(pen);
}

/// Raises each pixel's cover to that of a segment with round ends. Rows of `cover` are X.
void cover_segment(Eigen::ArrayXXf& cover, const Vec2& from, const Vec2& to, float radius) {
    const Eigen::Array2i last(cover.rows() - 1, cover.cols() - 1);
    const Eigen::Array2i low = (from.cwiseMin(to).array() - radius - 1).cast<int>().max(0);
    const Eigen::Array2i high = (from.cwiseMax(to).array() + radius + 1).cast<int>().min(last);
    const Vec2 along = to - from;
    const float squared_length = std::max(along.squaredNorm(), 1e-6F);
    for (int y = low.y(); y <= high.y(); ++y) {
        for (int x = low.x(); x <= high.x(); ++x) {
            const Vec2 offset = Vec2(x + 0.5F, y + 0.5F) - from;
            const float share = std::clamp(offset.dot(along) / squared_length, 0.0F, 1.0F);
            cover(x, y) = std::max(cover(x, y), radius + 0.5F - (offset - share * along).norm());
        }
    }
}

} // namespace

int text_width(std::string_view text, const Pen& pen) {
    return static_cast<int>(std::ceil(width_of(text, pen)));
}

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
    excess += width_of(ellipsis, pen);
    for (const std::string_view character : characters_of(text)) {
        if (excess <= 0) {
            break;
        }
        excess -= width_of(character, pen);
        text.remove_prefix(character.size());
    }
    return std::string(ellipsis).append(text);
}

void draw_text(Canvas& canvas, std::string_view text, const Pen& pen, int left, int top) {
    const Vec2 scale = scale_of(pen) * Vec2(1, -1);
    const float radius = stroke_radius(pen) * scale.x();
    // Capitals start and end on whole pixels, which keeps them sharp.
    const int baseline = (pen.line_height() + pen.size) / 2;
    Vec2 origin(radius + 1, baseline - radius);
    Eigen::ArrayXXf cover = Eigen::ArrayXXf::Zero(text_width(text, pen) + 2, pen.line_height());
    for (const std::string_view character : characters_of(text)) {
        for (const auto& [from, to] : glyph_of(character).segments) {
            cover_segment(cover, origin + scale.cwiseProduct(from), origin + scale.cwiseProduct(to),
                          radius);
        }
        origin.x() += width_of(character, pen);
    }
    for (int y = 0; y < cover.cols(); ++y) {
        for (int x = 0; x < cover.rows(); ++x) {
            canvas.blend(left + x, top + y, pen.color, cover(x, y));
        }
    }
}

} // namespace leafwrap::sheet
