#pragma once

#include "leafwrap/geometry/surface.hpp"

#include <span>

namespace leafwrap {

/// Smoothing can slide a steep wall over its own foot. This puts the corners of each triangle
/// that has come to face the origin back on their rays, at their new distance, until none does.
/// `before` holds the positions as they were snapped. Normals are recomputed.
void unfold(Surface& proxy, std::span<const Vec3> before);

} // namespace leafwrap
