#pragma once

#include "leafwrap/geometry/neighbours.hpp"
#include "leafwrap/geometry/surface.hpp"

namespace leafwrap {

struct TaubinOptions {
    float lambda = 0.5F;
    float mu = -0.53F;
    int rounds = 3;
};

/// Throws a usage Error for coefficients that would make the surface grow or ring.
void validate(const TaubinOptions& options);

/// Moves each vertex by `factor` toward the mean of its neighbours as they were before the pass.
/// Vertices that `pinned` lists stay.
std::vector<Vec3> laplacian_pass(const std::vector<Vec3>& positions, const Neighbours& neighbours,
                                 float factor, std::span<const std::uint32_t> pinned = {});

/// Smooths a surface without shrinking it, and recomputes its normals.
void taubin_smooth(Surface& surface, const TaubinOptions& options,
                   std::span<const std::uint32_t> pinned = {});

} // namespace leafwrap
