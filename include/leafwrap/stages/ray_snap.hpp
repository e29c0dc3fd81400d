#pragma once

#include "leafwrap/geometry/sphere.hpp"
#include "leafwrap/geometry/uv_sphere.hpp"

#include <span>

namespace leafwrap {

/// What becomes of a vertex whose ray reaches the centre.
enum class Misses : std::uint8_t {
    fill, ///< It takes its distance from its neighbours.
    keep, ///< It stays on the sphere that holds the shell.
};

struct Snapped {
    /// Closed and facing outward.
    Surface proxy;
    std::vector<std::uint32_t> missed;

    bool all_missed() const { return missed.size() == proxy.positions.size(); }
};

/// Moves each vertex of a UV sphere about the origin inward, to where it first enters the shell.
Snapped ray_snap(std::span<const Sphere> shell, const UvSphere& layout, Misses misses);

} // namespace leafwrap
