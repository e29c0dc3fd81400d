#include "leafwrap/stages/strength.hpp"

#include <algorithm>

namespace leafwrap {

Vec3 turn_toward(const Vec3& original, const Vec3& wrapped, const StrengthOptions& options,
                 float mask) {
    const float apart = angle_between(original, wrapped);
    const float turn = std::min(apart * options.strength * mask, radians(options.max_angle));
    if (turn >= apart) {
        return wrapped;
    }
    // Between opposite vectors any way round will do.
    const Vec3 axis = unit_or(original.cross(wrapped), original.unitOrthogonal());
    return std::cos(turn) * original + std::sin(turn) * axis.cross(original).normalized();
}

} // namespace leafwrap
