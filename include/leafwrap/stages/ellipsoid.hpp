#pragma once

#include "leafwrap/geometry/surface.hpp"
#include "leafwrap/geometry/uv_sphere.hpp"

namespace leafwrap {

struct Ellipsoid {
    Vec3 centre = Vec3::Zero();
    /// None is zero.
    Vec3 half_axes = Vec3::Ones();

    /// The normal of the like ellipsoid through a point, inside or out; up at the centre.
    Vec3 normal(const Vec3& point) const;
};

/// These three are fitted to a crown's bounds, in crown space.
Ellipsoid fit_ellipsoid(const Vec3& half_size);
Ellipsoid fit_sphere(const Vec3& half_size);
/// Its centre is below the crown, so every normal in the crown points above the horizon.
Ellipsoid fit_dome(const Vec3& half_size);

Surface make_surface(const Ellipsoid& ellipsoid, const UvSphere& layout);

} // namespace leafwrap
