#pragma once

#include "leafwrap/core/math.hpp"

#include <algorithm>

namespace leafwrap {

/// Points that each turn by this from the last never line up, and so cover a surface evenly.
constexpr float golden_angle = 2 * pi * (2 - std::numbers::phi_v<float>);

/// The unit vector at a height from -1 to 1, turned about the up axis from +X toward +Z.
inline Vec3 on_sphere(float height, float turn) {
    const float ring = std::sqrt(std::max(0.0F, 1 - height * height));
    return {ring * std::cos(turn), height, ring * std::sin(turn)};
}

} // namespace leafwrap
