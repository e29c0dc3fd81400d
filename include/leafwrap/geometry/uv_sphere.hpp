#pragma once

#include "leafwrap/geometry/surface.hpp"

namespace leafwrap {

/// The layout of a welded UV sphere about the up axis: the top pole, then each ring of vertices
/// from the top down, then the bottom pole.
struct UvSphere {
    /// Around the axis: at least 3.
    int segments = 0;
    /// Bands from pole to pole: at least 2.
    int rings = 0;

    std::uint32_t vertex_count() const { return (rings - 1) * segments + 2; }
    /// `ring` runs from 1 to rings - 1. A segment's angle is atan2(x, z).
    std::uint32_t vertex(int ring, int segment) const {
        return 1 + (ring - 1) * segments + segment;
    }
};

/// The sphere of radius 1, facing outward.
Surface make_surface(const UvSphere& sphere);

} // namespace leafwrap
