#pragma once

#include "leafwrap/core/array.hpp"
#include "leafwrap/core/math.hpp"

#include <span>

namespace leafwrap {

/// For each point, the lowest index of a point at exactly the same place; -0 equals 0. Points are
/// finite. Takes linear time, also where all coincide.
Buffer<std::uint32_t> weld(std::span<const Vec3> points);

} // namespace leafwrap
