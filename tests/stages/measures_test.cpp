#include "leafwrap/stages/measures.hpp"

#include "support/crowns.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {
namespace {

template <class Direction>
std::vector<BakedFoliage> baked_with(const Direction& direction) {
    const Mesh mesh = random_crown(1, 2000);
    Buffer<Vec3> directions(mesh.positions.size());
    std::transform(mesh.positions.begin(), mesh.positions.end(), directions.begin(), direction);
    return {{crown_of(mesh).foliage[0], std::move(directions)}};
}

TEST(Measures, TheSeamIsTheAngleAcrossACrease) {
    EXPECT_EQ(seam_angle(baked_with([](const Vec3&) { return up(); })), 0);
    const auto creased = baked_with([](const Vec3& at) { return Vec3::Unit(at.x() < 0 ? 0 : 1); });
    EXPECT_THAT(seam_angle(creased), testing::AllOf(testing::Gt(45), testing::Le(90.1)));
}

TEST(Measures, TheLodAngleIsTheLargestAtOnePlace) {
    const auto level = baked_with([](const Vec3&) { return up(); });
    const auto tilted = baked_with([](const Vec3& at) { return Vec3(at.x() < 0 ? 1 : 0, 1, 0); });
    EXPECT_EQ(lod_angle(level, level), 0);
    EXPECT_EQ(lod_angle(level, {}), 0);
    EXPECT_NEAR(lod_angle(level, tilted), 45, 0.01);
}

} // namespace
} // namespace leafwrap::test
