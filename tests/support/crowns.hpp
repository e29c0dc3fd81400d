#pragma once

#include "leafwrap/core/scene.hpp"
#include "leafwrap/geometry/crown.hpp"
#include "leafwrap/geometry/surface.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {

/// A whole mesh as a crown.
Crown crown_of(const Mesh& mesh);

/// The default shell pipeline's proxy for a random_crown, at a quarter of the resolution.
Surface random_proxy(std::uint64_t seed);

/// In degrees. The arrays are of one size.
float largest_angle(const Array<Vec3>& first, const Array<Vec3>& second);

MATCHER_P2(IsNear, expected, tolerance, "") { return (arg - expected).norm() <= tolerance; }

MATCHER(IsUnit, "") { return std::abs(arg.norm() - 1) < 1e-4F; }

} // namespace leafwrap::test
