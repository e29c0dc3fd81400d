#pragma once

#include "leafwrap/geometry/surface.hpp"

namespace leafwrap {

/// Triangle indices, ascending.
struct ProxyFaults {
    /// With no area.
    std::vector<std::uint32_t> degenerate;
    /// Facing away from their own vertices' normals.
    std::vector<std::uint32_t> flipped;
    /// Passing through a triangle with which they share no vertex.
    std::vector<std::uint32_t> self_intersecting;
};

ProxyFaults check_proxy(const Surface& proxy);

} // namespace leafwrap
