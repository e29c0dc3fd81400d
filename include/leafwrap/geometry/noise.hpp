#pragma once

#include "leafwrap/core/math.hpp"

#include <functional>

namespace leafwrap {

/// Four octaves of smooth value noise, from -1 to 1. The largest lumps are one unit across.
float fractal_noise(const Vec3& point, int seed);

/// A point of a smooth surface, and how that bends there.
struct CurvedPoint {
    Vec3 position;
    /// Unit.
    Vec3 normal;
    /// Takes a step along the surface to the change in the normal. Zero on a plane.
    Eigen::Matrix3f curvature = Eigen::Matrix3f::Zero();
};

/// The unit normal at a point once every point has moved along its own normal by `height(point)`,
/// from central differences over `step`. Where that would turn the surface inside out, the
/// curvature is ignored.
Vec3 displaced_normal(const CurvedPoint& at, const std::function<float(const Vec3&)>& height,
                      float step);

} // namespace leafwrap
