#include "leafwrap/stages/ellipsoid.hpp"

namespace leafwrap {
namespace {

/// In crown diagonals: thinner, and rounding would decide a flat crown's normals.
constexpr float thinnest_axis = 0.01F;

/// Closer to the centre than this share of an axis, a direction is only rounding.
constexpr float at_centre = 1e-6F;

/// How far below the crown a dome's centre lies, in crown diagonals. At the crown's very base,
/// blades on either side of the centre would get opposite normals.
constexpr float dome_depth = 0.15F;

} // namespace

Vec3 Ellipsoid::normal(const Vec3& point) const {
    const Vec3 scaled = (point - centre).cwiseQuotient(half_axes);
    return scaled.squaredNorm() < at_centre * at_centre
               ? up()
               : unit_or(scaled.cwiseQuotient(half_axes), up());
}

Ellipsoid fit_ellipsoid(const Vec3& half_size) {
    return {.half_axes = half_size.cwiseMax(thinnest_axis)};
}

Ellipsoid fit_sphere(const Vec3& half_size) {
    return fit_ellipsoid(Vec3::Constant(half_size.maxCoeff()));
}

Ellipsoid fit_dome(const Vec3& half_size) {
    // Round, and no narrower than it is high, or a tuft of tall grass would be lit from the side.
    const float height = 2 * half_size.y() + dome_depth;
    const float width = std::max({half_size.x(), half_size.z(), height});
    return {.centre = -(half_size.y() + dome_depth) * up(), .half_axes = {width, height, width}};
}

Surface make_surface(const Ellipsoid& ellipsoid, const UvSphere& layout) {
    Surface surface = make_surface(layout);
    for (std::size_t vertex = 0; vertex < surface.positions.size(); ++vertex) {
        Vec3& position = surface.positions[vertex];
        position = ellipsoid.centre + position.cwiseProduct(ellipsoid.half_axes);
        surface.normals[vertex] = ellipsoid.normal(position);
    }
    return surface;
}

} // namespace leafwrap
