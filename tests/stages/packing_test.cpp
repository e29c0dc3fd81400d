#include "leafwrap/stages/packing.hpp"

#include "leafwrap/geometry/octahedral.hpp"
#include "support/shapes.hpp"

#include <gtest/gtest.h>

namespace leafwrap {
namespace {

using Range = PackingOptions::Range;
using Space = PackingOptions::Space;

TEST(Packing, StoredLayoutIsPinned) {
    const auto stored = [](Range range, bool flip_v) {
        return pack_directions({.directions = {Vec3(1, 2, -3).normalized()}, .flip_v = flip_v},
                               {Space::object, range})[0];
    };
    EXPECT_TRUE(stored(Range::unit, false).isApprox(Vec2(5.0F / 6, 11.0F / 12)));
    EXPECT_TRUE(stored(Range::unit, true).isApprox(Vec2(5.0F / 6, 1.0F / 12)));
    EXPECT_TRUE(stored(Range::signed_unit, false).isApprox(Vec2(2.0F / 3, 5.0F / 6)));
    EXPECT_TRUE(stored(Range::signed_unit, true).isApprox(Vec2(2.0F / 3, 1.0F / 6)));
}

TEST(Packing, TheShadingNormalIsTheMiddleOfTangentSpace) {
    EXPECT_EQ(pack_directions({{up()}, {up()}, {Vec4(1, 0, 0, -1)}}, {})[0], Vec2(0.5F, 0.5F));
}

TEST(Packing, TangentSpaceDecodesThroughTheWrittenFrame) {
    test::Random random(1);
    for (int i = 0; i < 2000; ++i) {
        const Vec3 direction = random.direction();
        const Vec3 normal = random.direction();
        const Vec3 tangent = normal.cross(random.direction()).normalized();
        const float sign = i % 2 == 0 ? 1 : -1;
        const Vec2 stored = pack_directions(
            {{direction}, {normal}, {Vec4(tangent.x(), tangent.y(), tangent.z(), sign)}}, {})[0];
        const Vec3 local = octahedral_decode(2 * stored - Vec2::Ones());
        const Vec3 decoded =
            local.x() * tangent + local.y() * sign * normal.cross(tangent) + local.z() * normal;
        ASSERT_LT(degrees(angle_between(decoded, direction)), 0.01F);
    }
}

TEST(Packing, DamagedInputGivesFiniteValues) {
    const float nan = std::nanf("");
    const PackingInput input{
        .directions = {up(), Vec3::UnitX(), {nan, 0, 0}, {0, 0, 0}},
        .normals = {{nan, 0, 0}, {0, 0, 0}, up(), up()},
        .tangents = {{nan, 0, 0, nan}, {0, 0, 0, 0}, {1, 0, 0, 1}, {1, 0, 0, 1}}};
    for (const Space space : {Space::tangent, Space::object}) {
        for (const Vec2& stored : pack_directions(input, {space})) {
            EXPECT_TRUE(stored.allFinite());
        }
    }
}

} // namespace
} // namespace leafwrap
