#include "file.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/limits.hpp"
#include "leafwrap/core/parallel.hpp"
#include "leafwrap/core/platform.hpp"

#include <algorithm>
#include <atomic>

namespace leafwrap::obj {
namespace {

/// Text for each task: it stays in the cache while it is scanned.
constexpr std::size_t chunk_bytes = 256 << 10;
/// Statements for each task.
constexpr std::size_t statement_grain = 4096;

enum Kind : std::uint8_t { position_kind, uv_kind, normal_kind, element_kind, other_kind };

Kind kind_of(std::string_view keyword) {
    if (keyword == "v") {
        return position_kind;
    }
    if (keyword == "vt") {
        return uv_kind;
    }
    if (keyword == "vn") {
        return normal_kind;
    }
    const bool lists_corners = keyword == "f" || keyword == "fo" || keyword == "l" ||
                               keyword == "p" || keyword == "curv" || keyword == "surf";
    return lists_corners ? element_kind : other_kind;
}

template <class T>
Array<T> join(const std::vector<std::vector<T>>& pieces) {
    std::vector<std::size_t> starts = {0};
    for (const std::vector<T>& piece : pieces) {
        starts.push_back(starts.back() + piece.size());
    }
    Buffer<T> whole(starts.back());
    parallel_each(pieces.size(), 16, [&](std::size_t i) {
        std::copy(pieces[i].begin(), pieces[i].end(), whole.data() + starts[i]);
    });
    return whole;
}

void find_statements(File& file) {
    const std::string_view text = as_text(file.text);
    std::vector<std::size_t> starts = {first_statement(text)};
    while (starts.back() < text.size()) {
        starts.push_back(statement_after(text, starts.back() + chunk_bytes));
    }
    const std::size_t chunks = starts.size() - 1;
    std::array<std::vector<std::vector<Offset>>, other_kind + 1> lines;
    lines.fill(std::vector<std::vector<Offset>>(chunks));
    parallel_each(chunks, 1, [&](std::size_t chunk) {
        const std::size_t end = starts[chunk + 1];
        if (text.substr(0, end).find('\0', starts[chunk]) != std::string_view::npos) {
            fail(Error::Kind::input, "holds zero bytes, so it is damaged, UTF-16 or no Wavefront "
                                     "OBJ; export it again, or save it as UTF-8");
        }
        std::array<std::vector<Offset>, other_kind + 1> found;
        for (std::size_t at = starts[chunk]; at < end; at = next_statement(text, at)) {
            if (!is_break(text[at])) {
                found[kind_of(Words(text, at).word())].push_back(static_cast<Offset>(at));
            }
        }
        for (std::size_t kind = 0; kind < found.size(); ++kind) {
            lines[kind][chunk] = std::move(found[kind]);
        }
    });
    platform::release_pages(text);
    file.position_lines = join(lines[position_kind]);
    file.uv_lines = join(lines[uv_kind]);
    file.normal_lines = join(lines[normal_kind]);
    file.element_lines = join(lines[element_kind]);
    file.other_lines = join(lines[other_kind]);
}

/// What `parse(words, start)` makes of each statement after its keyword.
template <class T, class Parse>
Array<T> parse_each(const Bytes& text, const Array<Offset>& lines, const Parse& parse) {
    Buffer<T> values(lines.size());
    parallel_each(lines.size(), statement_grain, [&](std::size_t i) {
        Words words(as_text(text), lines[i]);
        words.word();
        values[i] = parse(words, lines[i]);
    });
    platform::release_pages(as_text(text));
    return values;
}

/// Numbers that are left out are 0.
template <class T>
T parse_vector(Words& words) {
    T vector = T::Zero();
    for (int axis = 0; axis < vector.size() && words.more(); ++axis) {
        vector[axis] = words.number().value_or(std::numeric_limits<float>::quiet_NaN());
    }
    return vector;
}

template <class T>
Channel<T> lazy_vectors(const Bytes& text, const Array<Offset>& lines) {
    return Channel<T>([text, lines] {
        return parse_each<T>(text, lines,
                             [](Words& words, Offset) { return parse_vector<T>(words); });
    });
}

/// The colour after a position. One number alone is a weight.
std::optional<Vec4> parse_color(Words& words) {
    Vec4 color = Vec4::Ones();
    int count = 0;
    for (; count < 4 && words.more(); ++count) {
        color[count] = words.number().value_or(1.0F);
    }
    return count >= 3 ? std::optional(color) : std::nullopt;
}

Array<Vec3> parse_positions(File& file) {
    std::atomic<bool> colored = false;
    auto positions = parse_each<Vec3>(file.text, file.position_lines, [&](Words& words, Offset at) {
        Vec3 position;
        for (float& coordinate : position) {
            const std::optional<float> number = words.number();
            if (!number || !std::isfinite(*number)) {
                const bool comma = words.word().find(',') != std::string_view::npos;
                fail_at(as_text(file.text), at,
                        comma ? "has a comma in a number; export it again with decimal points"
                              : "does not give three finite numbers; export the file again");
            }
            coordinate = *number;
        }
        if (words.more() && !colored && parse_color(words)) {
            colored = true;
        }
        return position;
    });
    if (colored) {
        file.colors = Channel<Vec4>([text = file.text, lines = file.position_lines] {
            return parse_each<Vec4>(text, lines, [](Words& words, Offset) -> Vec4 {
                parse_vector<Vec3>(words);
                return parse_color(words).value_or(Vec4::Ones());
            });
        });
    }
    return positions;
}

/// An index as the element at `start` writes it, counted from 0.
std::uint32_t resolve(const File& file, Offset start, std::int64_t index,
                      const Array<Offset>& lines) {
    const std::int64_t resolved =
        index < 0 ? static_cast<std::int64_t>(count_before(lines, start)) + index : index - 1;
    if (resolved < 0 || resolved >= static_cast<std::int64_t>(lines.size())) {
        fail_at(as_text(file.text), start,
                fmt::format("has an index out of range ({}, with {} to choose from); the file is "
                            "damaged or cut short, so export it again",
                            index, lines.size()));
    }
    return static_cast<std::uint32_t>(resolved);
}

Corner parse_corner(const File& file, Offset start, Words& words) {
    const std::int64_t position = words.index();
    const std::int64_t uv = words.take('/') ? words.index() : 0;
    const std::int64_t normal = words.take('/') ? words.index() : 0;
    if (!words.at_word_end()) {
        fail_at(as_text(file.text), start,
                "has a corner that is not v, v/vt, v//vn or v/vt/vn; export the file again");
    }
    // Some exporters write 0 for none, or number the UVs of a file that has none.
    return {resolve(file, start, position, file.position_lines),
            uv == 0 || file.uv_lines.empty() ? absent : resolve(file, start, uv, file.uv_lines),
            normal == 0 ? absent : resolve(file, start, normal, file.normal_lines)};
}

void parse_elements(File& file) {
    Buffer<Element> elements(file.element_lines.size());
    std::atomic<std::uint64_t> total = 0;
    const auto parse_run = [&](std::size_t begin, std::size_t end) {
        std::vector<std::uint32_t> positions;
        positions.reserve(3 * (end - begin));
        std::vector<Corner> corners;
        for (std::size_t i = begin; i < end && positions.size() <= limits::vertices; ++i) {
            const bool polygon = parse_corners(file, i, corners);
            Element element{.corner_count = static_cast<std::uint32_t>(corners.size()),
                            .is_face = polygon && corners.size() >= 3};
            for (const Corner& corner : corners) {
                positions.push_back(corner.position);
                element.has_uv |= corner.uv != absent;
                element.has_normal |= corner.normal != absent;
            }
            elements[i] = element;
        }
        limits::check(total += positions.size(), limits::vertices, "face corners");
        return positions;
    };
    const auto runs = parallel_runs(elements.size(), statement_grain, parse_run);
    platform::release_pages(as_text(file.text));
    file.corner_positions = join(runs);
    std::uint32_t next = 0;
    for (Element& element : elements) {
        element.first_corner = next;
        next += element.corner_count;
    }
    file.elements = std::move(elements);
}

/// OBJ states no length. A cut shows only as a last face that lacks its line break and is not
/// whole.
void check_last_face(const File& file) {
    const std::string_view text = as_text(file.text);
    if (file.added_bytes == 0 || file.elements.empty()) {
        return;
    }
    const std::size_t last = file.elements.size() - 1;
    std::vector<Corner> corners;
    if (next_statement(text, file.element_lines[last]) < text.size() ||
        !parse_corners(file, last, corners)) {
        return;
    }
    if (corners.size() < 3 || (corners.front().uv != absent && corners.back().uv == absent) ||
        (corners.front().normal != absent && corners.back().normal == absent)) {
        fail_at(text, file.element_lines[last], "is cut short; copy or export the file again");
    }
}

} // namespace

bool parse_corners(const File& file, std::size_t element, std::vector<Corner>& corners) {
    const Offset start = file.element_lines[element];
    Words words(as_text(file.text), start);
    const bool polygon = skip_to_corners(words);
    corners.clear();
    while (words.more() && corners.size() <= limits::vertices) {
        corners.push_back(parse_corner(file, start, words));
    }
    return polygon;
}

bool skip_to_corners(Words& words) {
    const std::string_view keyword = words.word();
    if (keyword.front() == 'f') {
        return true;
    }
    const int parameters = keyword == "surf" ? 4 : keyword == "curv" ? 2 : 0;
    for (int i = 0; i < parameters; ++i) {
        words.word();
    }
    return false;
}

std::size_t count_before(const Array<Offset>& lines, std::size_t offset) {
    return std::lower_bound(lines.begin(), lines.end(), offset) - lines.begin();
}

Parsed parse_file(const Bytes& bytes) {
    File file{.text = with_final_break(bytes)};
    file.added_bytes = file.text.size() - bytes.size();
    limits::check(file.text.size(), std::numeric_limits<Offset>::max(), "bytes");
    find_statements(file);
    if (file.position_lines.empty()) {
        fail(Error::Kind::input, "has no vertices, so it is cut short or no Wavefront OBJ; export "
                                 "it again");
    }
    limits::check(file.position_lines.size(), limits::vertices, "vertices");
    Array<Vec3> positions = parse_positions(file);
    file.uvs = lazy_vectors<Vec2>(file.text, file.uv_lines);
    file.normals = lazy_vectors<Vec3>(file.text, file.normal_lines);
    parse_elements(file);
    check_last_face(file);
    return {std::make_shared<const File>(std::move(file)), std::move(positions)};
}

} // namespace leafwrap::obj
