#pragma once

#include "leafwrap/core/math.hpp"

namespace leafwrap {

struct StrengthOptions {
    /// The share of the angle from the original normal to the field's that is turned.
    float strength = 1;
    /// In degrees.
    float max_angle = 180;

    bool is_full() const { return strength >= 1 && max_angle >= 180; }
    bool is_none() const { return strength <= 0 || max_angle <= 0; }
};

/// Turns one unit vector toward another. `mask` scales the strength.
Vec3 turn_toward(const Vec3& original, const Vec3& wrapped, const StrengthOptions& options,
                 float mask = 1);

} // namespace leafwrap
