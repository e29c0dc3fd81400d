#pragma once

#include "leafwrap/core/math.hpp"

namespace leafwrap {

struct Sphere {
    Vec3 centre;
    float radius;
};

} // namespace leafwrap
