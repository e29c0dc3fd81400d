#pragma once

#include "leafwrap/core/math.hpp"

namespace leafwrap {

/// A triangle's positions.
using Corners = std::array<Vec3, 3>;

template <class Positions>
Corners corners_of(const Positions& positions, const Triangle& triangle) {
    return {positions[triangle[0]], positions[triangle[1]], positions[triangle[2]]};
}

inline Vec3 centroid(const Corners& corners) { return (corners[0] + corners[1] + corners[2]) / 3; }

/// Perpendicular to the triangle, and as long as its area.
inline Vec3 area_vector(const Corners& corners) {
    return 0.5F * (corners[1] - corners[0]).cross(corners[2] - corners[0]);
}

/// The same triangle, starting with its longest edge. Lengths that differ only by rounding count
/// as equal, so that the choice does not depend on units or position.
inline Corners longest_edge_first(const Corners& c) {
    constexpr float clearly = 1.001F;
    const float first = (c[1] - c[0]).squaredNorm() * clearly;
    const float second = (c[2] - c[1]).squaredNorm();
    const float third = (c[0] - c[2]).squaredNorm();
    if (first >= second && first >= third) {
        return c;
    }
    return second * clearly >= third ? Corners{c[1], c[2], c[0]} : Corners{c[2], c[0], c[1]};
}

/// Halves a triangle until no edge is longer than `size`, and calls `visit(corners, share)` for
/// each piece, with its share of the area.
template <class Visit>
void for_each_patch(const Corners& triangle, float size, const Visit& visit, float share = 1) {
    const Corners c = longest_edge_first(triangle);
    if ((c[1] - c[0]).squaredNorm() <= size * size) {
        visit(c, share);
        return;
    }
    const Vec3 middle = 0.5F * (c[0] + c[1]);
    for_each_patch({c[0], middle, c[2]}, size, visit, share / 2);
    for_each_patch({middle, c[1], c[2]}, size, visit, share / 2);
}

inline float longest_edge_squared(const Corners& triangle) {
    const Corners c = longest_edge_first(triangle);
    return (c[1] - c[0]).squaredNorm();
}

/// A patch size of at least `wanted` that keeps the number of patches bounded, given the sum of
/// the triangles' longest_edge_squared.
inline float affordable_patch_size(float wanted, double edges_squared) {
    constexpr double patch_budget = 200'000;
    return std::max(wanted, static_cast<float>(std::sqrt(edges_squared / patch_budget)));
}

} // namespace leafwrap
