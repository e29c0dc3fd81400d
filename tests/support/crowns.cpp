#include "support/crowns.hpp"

#include "leafwrap/stages/ray_snap.hpp"
#include "leafwrap/stages/sphere_shell.hpp"
#include "leafwrap/stages/taubin.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {

Crown crown_of(const Mesh& mesh) {
    Box3d bounds;
    for (const Vec3& position : mesh.positions) {
        bounds.extend(position.cast<double>());
    }
    const Transform to_crown = crown_space(bounds);
    return {.foliage = {{mesh.positions, mesh.triangles, {to_crown, mesh.positions[0]}}},
            .half_size = (to_crown.linear() * bounds.sizes() / 2).cast<float>()};
}

Surface random_proxy(std::uint64_t seed) {
    Surface proxy =
        ray_snap(sphere_shell(crown_of(random_crown(seed)), {}), {24, 12}, Misses::fill).proxy;
    taubin_smooth(proxy, {});
    return proxy;
}

float largest_angle(const Array<Vec3>& first, const Array<Vec3>& second) {
    EXPECT_EQ(first.size(), second.size());
    float largest = 0;
    for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
        const float angle = degrees(angle_between(first[i], second[i]));
        largest = std::isnan(angle) ? 180 : std::max(largest, angle);
    }
    return largest;
}

} // namespace leafwrap::test
