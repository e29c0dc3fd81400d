#pragma once

#include "leafwrap/core/math.hpp"

namespace leafwrap {

/// A nonzero direction as a point of the square from -1 to 1.
Vec2 octahedral_encode(const Vec3& direction);

/// The unit direction of a point of that square.
Vec3 octahedral_decode(const Vec2& point);

} // namespace leafwrap
