#pragma once

#include "record.hpp"

#include <limits>

namespace leafwrap::fbx {

/// Stands where a corner has no edge, or no row in a layer.
constexpr std::uint32_t no_index = std::numeric_limits<std::uint32_t>::max();

/// How a Geometry's corners make polygons over its control points. Indices are in range.
struct Polygons {
    /// Each corner's control point, complemented where it ends a polygon.
    Array<std::int32_t> corners;
    /// Each polygon's first corner, and then the number of corners.
    Array<std::uint32_t> starts;
    std::size_t point_count = 0;
    /// For each edge, a corner at which it starts. Many files have none.
    Numbers edges;

    std::size_t count() const { return starts.size() - 1; }
    std::uint32_t point(std::size_t corner) const {
        return corners[corner] < 0 ? ~corners[corner] : corners[corner];
    }
    /// Points and lines have none.
    std::uint32_t triangle_count(std::size_t polygon) const {
        return std::max(starts[polygon + 1] - starts[polygon], 2U) - 2;
    }
};

Polygons read_polygons(const Record& geometry);

Buffer<std::uint32_t> polygon_of_each_corner(const Polygons& polygons);

/// The edge from each corner to the next of its polygon.
Buffer<std::uint32_t> edge_of_each_corner(const Polygons& polygons);

} // namespace leafwrap::fbx
