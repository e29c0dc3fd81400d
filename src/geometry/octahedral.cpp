// Cigolle et al., "A Survey of Efficient Representations for Independent Unit Vectors", 2014.
#include "leafwrap/geometry/octahedral.hpp"

namespace leafwrap {
namespace {

/// Swaps the inner diamond with the square's corners. Both results come from the old point.
Vec2 fold(const Vec2& point) {
    const auto sign = [](float value) { return value >= 0 ? 1.0F : -1.0F; };
    return {(1 - std::abs(point.y())) * sign(point.x()),
            (1 - std::abs(point.x())) * sign(point.y())};
}

} // namespace

Vec2 octahedral_encode(const Vec3& direction) {
    const Vec2 point = direction.head<2>() / direction.lpNorm<1>();
    return direction.z() < 0 ? fold(point) : point;
}

Vec3 octahedral_decode(const Vec2& point) {
    const float z = 1 - point.lpNorm<1>();
    const Vec2 xy = z < 0 ? fold(point) : point;
    return Vec3(xy.x(), xy.y(), z).normalized();
}

} // namespace leafwrap
