#pragma once

#include "leafwrap/geometry/surface.hpp"

namespace leafwrap {

/// Triangle indices, ascending.
struct ProxyFaults {
    /// With no area.
    std::vector<std::uint32_t> degenerate;
    /// Facing the centre of a moved sphere, or else away from their own vertices' normals.
    std::vector<std::uint32_t> flipped;
    /// Passing through a triangle with which they share no vertex.
    std::vector<std::uint32_t> self_intersecting;
};

enum class ProxyShape : std::uint8_t {
    any,
    /// A sphere about the origin whose vertices were moved. It is checked much sooner.
    moved_sphere,
};

ProxyFaults check_proxy(const Surface& proxy, ProxyShape shape);

} // namespace leafwrap
