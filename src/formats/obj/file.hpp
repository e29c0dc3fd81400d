#pragma once

#include "leafwrap/core/channel.hpp"
#include "leafwrap/core/math.hpp"
#include "text.hpp"

#include <limits>

namespace leafwrap::obj {

constexpr std::uint32_t absent = std::numeric_limits<std::uint32_t>::max();

/// Indices from 0 into the file's v, vt and vn statements. Only the position is never absent.
struct Corner {
    std::uint32_t position;
    std::uint32_t uv;
    std::uint32_t normal;
};

/// A statement that lists corners: a face, or a line, point, curve or surface.
struct Element {
    std::uint32_t first_corner;
    std::uint32_t corner_count;
    bool is_face;
    /// Whether any corner has one.
    bool has_uv;
    bool has_normal;
};

/// An OBJ's statements by kind, with those parsed that every bake needs.
struct File {
    /// The file's bytes, and a last line break if they lack one.
    Bytes text;
    std::size_t added_bytes = 0;

    /// Where each statement starts, ascending.
    Array<Offset> position_lines;
    Array<Offset> uv_lines;
    Array<Offset> normal_lines;
    Array<Offset> element_lines;
    /// Comments, names and all else.
    Array<Offset> other_lines;

    /// One value for each statement. A word that is no number gives NaN in a channel.
    Channel<Vec4> colors;
    Channel<Vec2> uvs;
    Channel<Vec3> normals;
    Array<Element> elements;
    /// Few bakes need a corner's other indices, so those are left to parse_corners.
    Array<std::uint32_t> corner_positions;

    std::span<const std::uint32_t> positions_of(std::size_t element) const {
        return {corner_positions.data() + elements[element].first_corner,
                elements[element].corner_count};
    }
};

struct Parsed {
    std::shared_ptr<const File> file;
    /// One for each v statement. They stand apart, since nothing needs them once meshes are made.
    Array<Vec3> positions;
};

/// Throws an input or limit Error.
Parsed parse_file(const Bytes& bytes);

/// Replaces `corners` by an element's, and tells whether it is a polygon. It cannot fail once
/// parse_file has passed.
bool parse_corners(const File& file, std::size_t element, std::vector<Corner>& corners);

/// Steps over what comes before an element's corners, and tells whether it is a polygon.
bool skip_to_corners(Words& words);

/// How many of `lines` start before `offset`. Negative indices count back from there.
std::size_t count_before(const Array<Offset>& lines, std::size_t offset);

} // namespace leafwrap::obj
