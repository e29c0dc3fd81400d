#include "leafwrap/stages/hemisphere.hpp"

#include "support/crowns.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {
namespace {

TEST(Hemisphere, AFullBlendGivesTheBoundingSphereAndItsNormals) {
    Surface proxy = random_proxy(3);
    const Vec3 centre = bounds_of(proxy).center();
    float radius = 0;
    for (const Vec3& position : proxy.positions) {
        radius = std::max(radius, (position - centre).norm());
    }
    round_toward_sphere(proxy, 1);
    for (std::size_t vertex = 0; vertex < proxy.positions.size(); ++vertex) {
        const Vec3 outward = proxy.positions[vertex] - centre;
        ASSERT_NEAR(outward.norm(), radius, 1e-5F);
        ASSERT_LT(degrees(angle_between(outward, proxy.normals[vertex])), 8);
    }
}

TEST(Hemisphere, UpBiasRunsFromNoChangeToStraightUp) {
    EXPECT_EQ(lean_up(Vec3::UnitX(), {}), Vec3::UnitX());
    EXPECT_THAT(lean_up(Vec3::UnitX(), {.up_bias = 0.5F}),
                IsNear(Vec3(1, 1, 0).normalized(), 1e-6F));
    EXPECT_EQ(lean_up(-up(), {.up_bias = 1}), up());
    EXPECT_EQ(lean_up(-up(), {.up_bias = 0.5F}), up());
}

TEST(Hemisphere, EveryLeanRaisesADirectionAndTheGroundKeepsItAboveTheHorizon) {
    Random random(1);
    for (int i = 0; i < 1000; ++i) {
        const Vec3 direction = random.direction();
        EXPECT_GE(lean_up(direction, {.hemisphere = 0.5F}).y(), direction.y());
        EXPECT_GE(lean_up(direction, {.up_bias = 0.2F}).y(), direction.y());
        const Vec3 grounded = lean_up(direction, {.ground = true});
        ASSERT_GT(grounded.y(), 0.1F);
        ASSERT_THAT(grounded, IsUnit());
    }
}

} // namespace
} // namespace leafwrap::test
