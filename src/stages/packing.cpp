#include "leafwrap/stages/packing.hpp"

#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/octahedral.hpp"

namespace leafwrap {
namespace {

Vec3 to_tangent_space(const Vec3& direction, const Vec3& stored_normal,
                      const Vec4& stored_tangent) {
    const Vec3 normal = unit_or(stored_normal, up());
    const Vec3 tangent = unit_or(stored_tangent.head<3>(), Vec3::Zero());
    const float sign = stored_tangent.w() < 0 ? -1 : 1;
    return {tangent.dot(direction), sign * normal.cross(tangent).dot(direction),
            normal.dot(direction)};
}

} // namespace

Buffer<Vec2> pack_directions(const PackingInput& input, const PackingOptions& options) {
    Buffer<Vec2> packed(input.directions.size());
    parallel_each(packed.size(), light_grain, [&](std::size_t vertex) {
        Vec3 direction = input.directions[vertex];
        if (options.space == PackingOptions::Space::tangent) {
            direction = to_tangent_space(direction, input.normals[vertex], input.tangents[vertex]);
        }
        Vec2 pair = std::isnormal(direction.squaredNorm()) ? octahedral_encode(direction)
                                                           : Vec2(Vec2::Zero());
        if (options.range == PackingOptions::Range::unit) {
            pair = 0.5F * pair + Vec2::Constant(0.5F);
        }
        packed[vertex] = {pair.x(), input.flip_v ? 1 - pair.y() : pair.y()};
    });
    return packed;
}

} // namespace leafwrap
