#pragma once

#include "leafwrap/core/math.hpp"

#include <span>

namespace leafwrap {

/// The box around finite points. Empty if there are none.
Box bounds_of(std::span<const Vec3> points);

} // namespace leafwrap
