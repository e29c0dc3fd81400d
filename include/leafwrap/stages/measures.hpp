#pragma once

#include "leafwrap/geometry/crown.hpp"

#include <span>

namespace leafwrap {

/// Foliage with its baked direction at each vertex, in object space.
struct BakedFoliage {
    Foliage foliage;
    Array<Vec3> directions;
};

/// The 99th percentile of the angle, in degrees, between the directions at two sampled points
/// that lie within 3% of the crown's diagonal.
float seam_angle(std::span<const BakedFoliage> lod);

/// The largest angle, in degrees, between the directions of a reference vertex and a sampled
/// vertex of the other LODs that stand at one place. 0 if none do.
float lod_angle(std::span<const BakedFoliage> reference, std::span<const BakedFoliage> others);

} // namespace leafwrap
