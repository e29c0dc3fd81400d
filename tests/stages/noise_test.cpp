#include "leafwrap/stages/noise.hpp"

#include "leafwrap/geometry/noise.hpp"
#include "leafwrap/geometry/uv_sphere.hpp"
#include "support/shapes.hpp"

#include <gtest/gtest.h>

namespace leafwrap {
namespace {

Surface ball(float radius, int rings) {
    Surface surface = make_surface(UvSphere{2 * rings, rings});
    for (Vec3& position : surface.positions) {
        position *= radius;
    }
    return surface;
}

TEST(Noise, ASlopeTiltsAPlanesNormal) {
    const auto slope = [](const Vec3& point) { return 0.5F * point.x(); };
    const Vec3 normal = displaced_normal({{0.25F, 0.5F, 0}, Vec3::UnitZ()}, slope, 1e-2F);
    EXPECT_LT((normal - Vec3(-0.4472F, 0, 0.8944F)).norm(), 1e-4F);
}

TEST(Noise, OnASphereTheSlopeIsSpreadOverTheLargerRadius) {
    const CurvedPoint pole{Vec3::UnitZ(), Vec3::UnitZ(), Eigen::Matrix3f::Identity()};
    const auto slope = [](const Vec3& point) { return 1 + 0.5F * point.x(); };
    EXPECT_LT((displaced_normal(pole, slope, 1e-2F) - Vec3(-0.25F, 0, 1).normalized()).norm(),
              1e-3F);
}

TEST(Noise, ACreaseIsNotTurnedInsideOut) {
    const CurvedPoint crease{Vec3::Zero(), Vec3::UnitZ(), Vec3(-50, 0, 0).asDiagonal()};
    EXPECT_GT(displaced_normal(
                  crease, [](const Vec3&) { return 0.1F; }, 1e-3F)
                  .z(),
              0.99F);
}

TEST(Noise, IsBoundedSmoothAndSeeded) {
    test::Random random(1);
    float lowest = 0;
    float highest = 0;
    float seed_difference = 0;
    constexpr int samples = 5000;
    for (int i = 0; i < samples; ++i) {
        const Vec3 point = 20 * random.direction();
        const float value = fractal_noise(point, -7);
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
        seed_difference += std::abs(value - fractal_noise(point, -6)) / samples;
        ASSERT_NEAR(fractal_noise(point + 1e-3F * random.direction(), -7), value, 0.02F);
    }
    EXPECT_TRUE(lowest >= -1 && lowest < -0.5F) << lowest;
    EXPECT_TRUE(highest <= 1 && highest > 0.5F) << highest;
    EXPECT_GT(seed_difference, 0.1F);
    EXPECT_LE(std::abs(fractal_noise(Vec3::Constant(3e38F), 0)), 1);
}

TEST(Noise, NoAmountChangesNothing) {
    const Surface before = ball(0.3F, 8);
    Surface after = before;
    add_noise(after, {});
    EXPECT_EQ(after.positions, before.positions);
    EXPECT_EQ(after.normals, before.normals);
    EXPECT_EQ(noisy_normal(Vec3::Ones(), up(), {}), up());
}

TEST(Noise, AProxysNormalsAreThoseOfItsDisplacedSurface) {
    const NoiseOptions options{.amount = 0.2F, .frequency = 1.5F, .seed = 3};
    const Surface round = ball(0.3F, 96);
    Surface lumpy = round;
    add_noise(lumpy, options);
    Surface meshed = lumpy;
    recompute_normals(meshed);

    float tilt = 0;
    float error = 0;
    float error_as_plane = 0;
    for (std::size_t i = 0; i < round.positions.size(); ++i) {
        ASSERT_LE((lumpy.positions[i] - round.positions[i]).norm(), options.amount);
        tilt += angle_between(round.normals[i], meshed.normals[i]);
        error += angle_between(lumpy.normals[i], meshed.normals[i]);
        error_as_plane += angle_between(noisy_normal(round.positions[i], round.normals[i], options),
                                        meshed.normals[i]);
    }
    EXPECT_GT(degrees(tilt) / round.positions.size(), 5);
    EXPECT_LT(degrees(error) / round.positions.size(), 0.5F);
    EXPECT_LT(error, error_as_plane / 2);
}

} // namespace
} // namespace leafwrap
