#include "leafwrap/geometry/octahedral.hpp"
#include "support/shapes.hpp"

#include <gtest/gtest.h>

namespace leafwrap {
namespace {

float round_trip_degrees(const Vec3& direction) {
    return degrees(angle_between(direction, octahedral_decode(octahedral_encode(direction))));
}

TEST(Octahedral, LayoutIsPinned) {
    EXPECT_EQ(octahedral_encode({0, 0, 1}), Vec2(0, 0));
    EXPECT_EQ(octahedral_encode({1, 0, 0}), Vec2(1, 0));
    EXPECT_EQ(octahedral_encode({0, -1, 0}), Vec2(0, -1));
    EXPECT_EQ(octahedral_encode({0, 0, -1}), Vec2(1, 1));
    EXPECT_EQ(octahedral_encode(-Vec3::UnitZ()), Vec2(1, 1)) << "-0 counts as positive";
}

TEST(Octahedral, FoldTakesBothComponentsFromTheOldPoint) {
    const Vec2 point = octahedral_encode(Vec3(1, 2, -3).normalized());
    EXPECT_NEAR(point.x(), 2.0 / 3, 1e-6);
    EXPECT_NEAR(point.y(), 5.0 / 6, 1e-6);
}

TEST(Octahedral, RoundTripHoldsOverTheSphere) {
    test::Random random(1);
    for (int i = 0; i < 100'000; ++i) {
        ASSERT_LT(round_trip_degrees(random.direction()), 0.01F);
    }
}

TEST(Octahedral, RoundTripHoldsOnAxesAndAtTheFold) {
    const std::array values = {-1.0F, -0.5F, -1e-7F, -0.0F, 0.0F, 1e-7F, 0.5F, 1.0F};
    for (const float x : values) {
        for (const float y : values) {
            for (const float z : values) {
                if (x != 0 || y != 0 || z != 0) {
                    ASSERT_LT(round_trip_degrees({x, y, z}), 0.01F) << x << ' ' << y << ' ' << z;
                }
            }
        }
    }
}

TEST(Octahedral, EightBitsCostUnderOneDegree) {
    test::Random random(2);
    for (int i = 0; i < 20'000; ++i) {
        const Vec3 direction = random.direction();
        const Eigen::Array2f stored = (127.5F * (octahedral_encode(direction).array() + 1)).round();
        ASSERT_LT(degrees(angle_between(direction, octahedral_decode(stored / 127.5F - 1))), 0.96F);
    }
}

} // namespace
} // namespace leafwrap
