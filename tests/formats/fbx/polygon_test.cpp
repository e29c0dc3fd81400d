#include "leafwrap/formats/polygon.hpp"

#include "support/shapes.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

std::vector<Triangle> triangles_of(const std::vector<Vec3>& corners) {
    std::vector<Triangle> triangles(corners.size() - 2);
    triangulate(corners.data(), 0, corners.size(), triangles.data());
    return triangles;
}

/// Triangles that all wind as the polygon does, and add up to its area, lie inside it.
void expect_tiled(const std::vector<Vec3>& corners) {
    Vec3 whole = Vec3::Zero();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        whole += corners[i].cross(corners[(i + 1) % corners.size()]);
    }
    float sum = 0;
    for (const auto& [a, b, c] : triangles_of(corners)) {
        const float area =
            (corners[b] - corners[a]).cross(corners[c] - corners[a]).dot(whole.normalized());
        EXPECT_GT(area, -1e-5F);
        sum += area;
    }
    EXPECT_NEAR(sum, whole.norm(), 1e-4F * sum);
}

TEST(Polygon, AConvexOneIsAFanAboutItsFirstCorner) {
    const std::vector<Vec3> positions = {{9, 9, 9}, {0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    std::array<Triangle, 2> triangles{};
    triangulate(positions.data(), 1, 4, triangles.data());
    EXPECT_THAT(triangles, testing::ElementsAre(Triangle{1, 2, 3}, Triangle{1, 3, 4}));
}

TEST(Polygon, StarsInAnyPlaneAreTiled) {
    Random random(1);
    for (int count = 4; count < 60; ++count) {
        const Vec3 right = random.direction();
        const Vec3 upward = right.unitOrthogonal();
        std::vector<Vec3> corners(count);
        for (int i = 0; i < count; ++i) {
            const float angle = 2 * pi * i / count;
            corners[i] =
                random.between(0.1F, 1) * (std::cos(angle) * right + std::sin(angle) * upward);
        }
        expect_tiled(corners);
    }
}

TEST(Polygon, OneThatIsCutThroughToAHoleIsTiledFromAnyCorner) {
    std::vector<Vec3> corners = {{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {0, 3, 0}, {0, 0, 0},
                                 {1, 1, 0}, {1, 2, 0}, {2, 2, 0}, {2, 1, 0}, {1, 1, 0}};
    for (std::size_t start = 0; start < corners.size(); ++start) {
        expect_tiled(corners);
        std::rotate(corners.begin(), corners.begin() + 1, corners.end());
    }
}

TEST(Polygon, ATangleStillUsesEveryCorner) {
    Random random(2);
    std::vector<Vec3> corners(300);
    std::ranges::generate(corners, [&] { return random.direction(); });
    std::vector<int> uses(corners.size());
    for (const Triangle& triangle : triangles_of(corners)) {
        for (const std::uint32_t corner : triangle) {
            ++uses.at(corner);
        }
    }
    EXPECT_THAT(uses, testing::Each(testing::Gt(0)));
}

} // namespace
} // namespace leafwrap::test
