#pragma once

#include "leafwrap/geometry/crown.hpp"
#include "leafwrap/geometry/sphere.hpp"

namespace leafwrap {

/// Lengths are shares of the crown's diagonal.
struct SphereShellOptions {
    /// At least 1.
    float scale = 1;
    /// For cards with no area.
    float point_radius = 0.03F;
    /// A crown of more than `merge_above` triangles gets one sphere for each cell of this size.
    float merge_cell = 0.01F;
    int merge_above = 40'000;
};

/// The sphere about the middle of the longest edge that reaches the furthest corner.
Sphere cover_triangle(const Corners& corners);

/// Spheres in crown space such that each triangle lies wholly inside one.
std::vector<Sphere> sphere_shell(const Crown& crown, const SphereShellOptions& options);

} // namespace leafwrap
