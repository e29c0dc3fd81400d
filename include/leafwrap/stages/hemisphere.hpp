#pragma once

#include "leafwrap/geometry/surface.hpp"

namespace leafwrap {

/// Moves a proxy's vertices toward their bounding sphere by `factor`, from 0 to 1, and recomputes
/// its normals.
void round_toward_sphere(Surface& proxy, float factor);

/// All that turns a direction toward the sky. It is applied after the transfer, since in a mean
/// of opposite normals even a slight lean would be all that is left.
struct Lean {
    /// The factor of the hemisphere blend.
    float hemisphere = 0;
    /// 1 points everything up.
    float up_bias = 0;
    /// Nothing points below the horizon.
    bool ground = false;

    bool any() const { return hemisphere > 0 || up_bias > 0 || ground; }
};

/// Takes and gives a unit direction.
Vec3 lean_up(const Vec3& direction, const Lean& lean);

} // namespace leafwrap
