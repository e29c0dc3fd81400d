#include "leafwrap/geometry/closest_point.hpp"

#include "leafwrap/geometry/surface_band.hpp"
#include "support/crowns.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {
namespace {

SurfacePoint try_every_triangle(const Surface& surface, const Vec3& point) {
    SurfacePoint best;
    for (std::uint32_t triangle = 0; triangle < surface.triangles.size(); ++triangle) {
        best.improve(surface, triangle, point);
    }
    return best;
}

TEST(ClosestPoint, LiesOnAFaceAnEdgeOrACorner) {
    const Corners corners = {Vec3(0, 0, 0), Vec3(2, 0, 0), Vec3(0, 2, 0)};
    EXPECT_THAT(closest_weights(corners, {0.5F, 0.5F, 9}), IsNear(Vec3(0.5F, 0.25F, 0.25F), 1e-6F));
    EXPECT_THAT(closest_weights(corners, {2, 2, 1}), IsNear(Vec3(0, 0.5F, 0.5F), 1e-6F));
    EXPECT_THAT(closest_weights(corners, {5, -1, 0}), IsNear(Vec3(0, 1, 0), 1e-6F));
}

TEST(ClosestPoint, ATriangleWithNoAreaHasOneToo) {
    EXPECT_EQ(closest_weights({up(), up(), up()}, {1, 2, 3}), Vec3::UnitX());
    EXPECT_THAT(closest_weights({Vec3::Zero(), up(), up()}, {1, 0.25F, 0}),
                IsNear(Vec3(0.75F, 0.25F, 0), 1e-6F));
}

TEST(ClosestPoint, TheIndexEqualsBruteForce) {
    for (int seed = 0; seed < 4; ++seed) {
        Surface surface = random_proxy(seed);
        // One triangle far larger than the rest.
        surface.triangles.push_back({0, 100, 250});
        const SurfaceIndex index(surface);
        Random random(seed);
        for (int i = 0; i < 150; ++i) {
            const Vec3 point = random.between(0, 0.8F) * random.direction();
            const SurfacePoint expected = try_every_triangle(surface, point);
            const SurfacePoint found = index.closest_point(point);
            ASSERT_EQ(found.triangle, expected.triangle);
            ASSERT_EQ(found.weights, expected.weights);
            const auto nearest =
                std::min_element(surface.positions.begin(), surface.positions.end(),
                                 [&](const Vec3& a, const Vec3& b) {
                                     return (a - point).squaredNorm() < (b - point).squaredNorm();
                                 });
            ASSERT_EQ(index.nearest_vertex(point), nearest - surface.positions.begin());
        }
    }
}

TEST(ClosestPoint, TheBandEqualsBruteForceWithinItsReach) {
    constexpr float reach = 0.02F;
    const Surface surface = random_proxy(7);
    const SurfaceBand band(surface, reach);
    Random random(7);
    int within = 0;
    for (const Vec3& vertex : surface.positions) {
        const Vec3 point = vertex + random.between(0, 4 * reach) * random.direction();
        const SurfacePoint expected = try_every_triangle(surface, point);
        const auto found = band.closest_point(point);
        ASSERT_EQ(found.has_value(), expected.distance_squared <= reach * reach);
        if (found) {
            ASSERT_EQ(found->triangle, expected.triangle);
            ++within;
        }
    }
    EXPECT_GT(within, 50);
}

} // namespace
} // namespace leafwrap::test
