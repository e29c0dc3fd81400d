#include "leafwrap/stages/sphere_shell.hpp"

#include "support/crowns.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {
namespace {

std::size_t uncovered(const Crown& crown, const std::vector<Sphere>& shell) {
    std::size_t count = 0;
    for (std::size_t triangle = 0; triangle < crown.triangle_count(); ++triangle) {
        const Corners corners = crown.foliage[0].corners(triangle);
        const auto covers = [&](const Sphere& sphere) {
            return std::all_of(corners.begin(), corners.end(), [&](const Vec3& corner) {
                return (corner - sphere.centre).norm() <= sphere.radius + 1e-6F;
            });
        };
        count += std::any_of(shell.begin(), shell.end(), covers) ? 0 : 1;
    }
    return count;
}

TEST(SphereShell, ReachesTheCornerThatHalfTheLongestEdgeMisses) {
    const Sphere sphere = cover_triangle({Vec3(0, 0, 0), Vec3(2, 0, 0), Vec3(1, 1.5F, 0)});
    EXPECT_EQ(sphere.centre, Vec3(1, 0, 0));
    EXPECT_FLOAT_EQ(sphere.radius, 1.5F);
}

TEST(SphereShell, CoversEveryTriangle) {
    for (int seed = 0; seed < 8; ++seed) {
        const Crown crown = crown_of(random_crown(seed, 150));
        EXPECT_EQ(uncovered(crown, sphere_shell(crown, {})), 0) << seed;
    }
}

TEST(SphereShell, MergingKeepsTheCover) {
    for (int seed = 0; seed < 8; ++seed) {
        const Crown crown = crown_of(random_crown(seed, 300));
        const auto merged = sphere_shell(crown, {.merge_cell = 0.1F, .merge_above = 0});
        EXPECT_LT(merged.size(), 150);
        EXPECT_EQ(uncovered(crown, merged), 0) << seed;
    }
}

TEST(SphereShell, ScaleEnlargesEachSphere) {
    const Crown crown = crown_of(random_crown(1, 10));
    EXPECT_FLOAT_EQ(sphere_shell(crown, {.scale = 2})[3].radius,
                    2 * sphere_shell(crown, {})[3].radius);
}

TEST(SphereShell, ACardWithNoAreaGetsARadiusRelativeToTheCrown) {
    const Mesh points{.positions = {Vec3(0, 0, 0), Vec3(500, 0, 0)},
                      .triangles = {{0, 0, 0}, {1, 1, 1}}};
    const auto shell = sphere_shell(crown_of(points), {.point_radius = 0.05F});
    ASSERT_EQ(shell.size(), 2);
    EXPECT_NEAR(shell[1].radius, 0.05F, 1e-4F);
}

} // namespace
} // namespace leafwrap::test
