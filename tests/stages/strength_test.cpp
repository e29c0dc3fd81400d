#include "leafwrap/stages/strength.hpp"

#include "support/crowns.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {
namespace {

TEST(Strength, TurnsByAShareOfTheAngleUpToTheLimit) {
    Random random(1);
    for (int i = 0; i < 500; ++i) {
        const Vec3 from = random.direction();
        const Vec3 to = random.direction();
        const StrengthOptions options{random.between(0, 1), random.between(0, 180)};
        const float apart = degrees(angle_between(from, to));
        const float expected = std::min(0.5F * options.strength * apart, options.max_angle);
        const Vec3 turned = turn_toward(from, to, options, 0.5F);
        ASSERT_THAT(turned, IsUnit());
        ASSERT_NEAR(degrees(angle_between(from, turned)), expected, 0.01F);
        ASSERT_NEAR(degrees(angle_between(turned, to)), apart - expected, 0.01F);
        ASSERT_EQ(turn_toward(from, to, {}), to);
    }
}

TEST(Strength, HalfWayBetweenOppositesIsPerpendicular) {
    const Vec3 turned = turn_toward(up(), -up(), {.strength = 0.5F});
    EXPECT_THAT(turned, IsUnit());
    EXPECT_NEAR(turned.y(), 0, 1e-6F);
}

} // namespace
} // namespace leafwrap::test
