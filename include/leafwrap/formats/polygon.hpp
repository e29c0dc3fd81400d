#pragma once

#include "leafwrap/core/math.hpp"

namespace leafwrap {

/// Writes the `count - 2` triangles of the polygon whose corners are the `count` vertices from
/// `first` on (three or more). They wind as it does and stay inside it, concave or not, unless it
/// crosses itself. A convex polygon becomes a fan about its first corner.
void triangulate(const Vec3* positions, std::uint32_t first, std::uint32_t count, Triangle* out);

} // namespace leafwrap
