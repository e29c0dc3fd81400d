#include "leafwrap/stages/hemisphere.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

/// The up bias that a full hemisphere blend adds: the sides then lean up by 27 degrees.
constexpr float hemisphere_bias = 1 / 3.0F;

/// The height that a grounded direction keeps where the field points straight down. With none,
/// the directions around that place would be opposite.
constexpr float ground_floor = 0.15F;

} // namespace

void round_toward_sphere(Surface& proxy, float factor) {
    const Vec3 centre = bounds_of(proxy).center();
    float radius = 0;
    for (const Vec3& position : proxy.positions) {
        radius = std::max(radius, (position - centre).norm());
    }
    for (Vec3& position : proxy.positions) {
        position += factor * (centre + radius * unit_or(position - centre, up()) - position);
    }
    recompute_normals(proxy);
}

Vec3 lean_up(const Vec3& direction, const Lean& lean) {
    Vec3 leaning = direction;
    if (lean.ground) {
        const float height = (1 + direction.y()) / 2;
        leaning.y() = ground_floor + (1 - ground_floor) * height * height;
        leaning.normalize();
    }
    const float kept = (1 - lean.up_bias) * (1 - hemisphere_bias * lean.hemisphere);
    return unit_or(kept * leaning + (1 - kept) * up(), up());
}

} // namespace leafwrap
