#include "leafwrap/stages/ellipsoid.hpp"

#include "support/crowns.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {
namespace {

TEST(Ellipsoid, GivesTheGradientAboutItsCentre) {
    const Vec3 expected = Vec3(0.5F, 1, 0).normalized();
    const Ellipsoid at_origin{.half_axes = {2, 1, 1}};
    EXPECT_THAT(at_origin.normal({2, 1, 0}), IsNear(expected, 1e-6F));
    EXPECT_THAT(at_origin.normal({0.2F, 0.1F, 0}), IsNear(expected, 1e-6F));

    const Ellipsoid moved{.centre = {5, -3, 7}, .half_axes = {2, 1, 1}};
    EXPECT_THAT(moved.normal({7, -2, 7}), IsNear(expected, 1e-6F));
    EXPECT_EQ(moved.normal(moved.centre), up());
}

TEST(Ellipsoid, ASphereIsRadialWhateverTheBounds) {
    EXPECT_THAT(fit_sphere({2, 1, 1}).normal({2, 1, 0}), IsNear(Vec3(2, 1, 0).normalized(), 1e-6F));
}

TEST(Ellipsoid, AFlatCrownHasNoZeroAxis) {
    const Ellipsoid flat = fit_ellipsoid({0.4F, 0, 0.3F});
    EXPECT_GT(flat.half_axes.minCoeff(), 0);
    EXPECT_THAT(flat.normal({0.2F, 0, 0}), IsNear(Vec3::UnitX().eval(), 1e-6F));
}

TEST(Ellipsoid, ADomeIsNeverLitFromBelow) {
    Random random(3);
    for (int i = 0; i < 500; ++i) {
        const Vec3 half_size = 0.5F * random.direction().cwiseAbs();
        const Vec3 point = half_size.cwiseProduct(random.direction().cwiseSign());
        ASSERT_GT(fit_dome(half_size).normal(point).y(), 0.05F);
    }
}

} // namespace
} // namespace leafwrap::test
