#pragma once

#include "leafwrap/core/math.hpp"

#include <algorithm>

namespace leafwrap {

/// The angle from 0 to pi whose sine and cosine have this ratio, or a right angle if both are zero.
/// It is as exact as std::atan2 for floats, several times faster, and alike on every system.
/// The series is formula 4.4.49 of Abramowitz and Stegun.
inline float corner_angle(float sine, float cosine) {
    assert(sine >= 0);
    const float run = std::abs(cosine);
    const float larger = std::max(sine, run);
    if (larger == 0) {
        return pi / 2;
    }
    const float ratio = std::min(sine, run) / larger;
    float series = 0.0028662257F;
    for (const float term : {-0.0161657367F, 0.0429096138F, -0.0752896400F, 0.1065626393F,
                             -0.1420889944F, 0.1999355085F, -0.3333314528F, 1.0F}) {
        series = series * (ratio * ratio) + term;
    }
    // The octant is applied by signs, since a branch on it could not be predicted.
    const float acute = pi / 4 + std::copysign(pi / 4 - ratio * series, sine - run);
    return pi / 2 - std::copysign(pi / 2 - acute, cosine);
}

} // namespace leafwrap
