#pragma once

#include "leafwrap/core/math.hpp"
#include "leafwrap/geometry/disjoint_sets.hpp"

#include <span>

namespace leafwrap {

/// Puts each point in one set with those that steps of at most `distance` lead to.
/// `bounds` holds them all. To keep the time near linear, a point in a dense crowd is compared
/// with only a few dozen of its neighbours; equal points are always joined.
Partition near_weld(std::span<const Vec3> points, const Box& bounds, float distance);

} // namespace leafwrap
