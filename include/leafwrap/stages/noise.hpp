#pragma once

#include "leafwrap/geometry/surface.hpp"

namespace leafwrap {

struct NoiseOptions {
    /// The largest displacement, as a share of the crown's diagonal.
    float amount = 0;
    /// Lumps across that diagonal.
    float frequency = 4;
    int seed = 0;
};

/// The normal of a surface that has `normal` at `point`, once the noise has displaced it. Lengths
/// are in crown diagonals. It serves fields that have no proxy.
Vec3 noisy_normal(const Vec3& point, const Vec3& normal, const NoiseOptions& options);

/// Displaces a proxy along its normals, and gives it the displaced surface's. Lengths are in
/// crown diagonals.
void add_noise(Surface& proxy, const NoiseOptions& options);

} // namespace leafwrap
