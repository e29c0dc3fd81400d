#include "leafwrap/stages/ray_snap.hpp"

#include "leafwrap/stages/sphere_shell.hpp"
#include "support/crowns.hpp"
#include "support/shapes.hpp"

#include <set>

namespace leafwrap::test {
namespace {

constexpr UvSphere layout = {20, 10};

/// How far out a ray from the centre last leaves a sphere, trying them all.
double furthest_hit(const std::vector<Sphere>& shell, const Vec3d& ray) {
    double furthest = 0;
    for (const Sphere& sphere : shell) {
        const Vec3d centre = sphere.centre.cast<double>();
        const double depth = sphere.radius * sphere.radius - centre.cross(ray).squaredNorm();
        furthest = depth < 0 ? furthest : std::max(furthest, centre.dot(ray) + std::sqrt(depth));
    }
    return furthest;
}

TEST(RaySnap, StopsWhereTryingEverySphereStops) {
    const Surface rays = make_surface(layout);
    for (int seed = 0; seed < 8; ++seed) {
        const auto shell = sphere_shell(crown_of(random_crown(seed)), {});
        const Snapped snapped = ray_snap(shell, layout, Misses::fill);
        ASSERT_THAT(snapped.missed, testing::IsEmpty());
        for (std::size_t ray = 0; ray < rays.positions.size(); ++ray) {
            const Vec3& direction = rays.positions[ray];
            const auto distance = static_cast<float>(furthest_hit(shell, direction.cast<double>()));
            ASSERT_THAT(snapped.proxy.positions[ray], IsNear(Vec3(distance * direction), 1e-3F));
        }
    }
}

TEST(RaySnap, GivesAClosedProxyThatFacesOutward) {
    for (int seed = 0; seed < 8; ++seed) {
        const Surface proxy =
            ray_snap(sphere_shell(crown_of(random_crown(seed, 20)), {}), layout, Misses::fill)
                .proxy;
        std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
        for (const Triangle& triangle : proxy.triangles) {
            const Corners corners = corners_of(proxy.positions, triangle);
            ASSERT_GT(area_vector(corners).dot(centroid(corners)), 0);
            for (int corner = 0; corner < 3; ++corner) {
                ASSERT_TRUE(edges.emplace(triangle[corner], triangle[(corner + 1) % 3]).second);
            }
        }
        for (const auto& [from, to] : edges) {
            ASSERT_TRUE(edges.contains({to, from}));
        }
        EXPECT_EQ(proxy.positions.size() + proxy.triangles.size() - edges.size() / 2, 2);
        EXPECT_THAT(proxy.normals, testing::Each(IsUnit()));
    }
}

TEST(RaySnap, FillsMissesFromTheirNeighboursOrKeepsThem) {
    const std::vector<Sphere> lopsided = {{Vec3(0.3F, 0, 0), 0.2F}};
    const Snapped filled = ray_snap(lopsided, layout, Misses::fill);
    const Snapped kept = ray_snap(lopsided, layout, Misses::keep);
    ASSERT_GT(filled.missed.size(), layout.vertex_count() / 2);
    EXPECT_FALSE(filled.all_missed());
    EXPECT_EQ(filled.missed, kept.missed);
    for (const std::uint32_t vertex : filled.missed) {
        EXPECT_GT(filled.proxy.positions[vertex].norm(), 0.2F);
        EXPECT_LT(filled.proxy.positions[vertex].norm(), 0.45F);
        EXPECT_NEAR(kept.proxy.positions[vertex].norm(), 0.5F, 1e-5F);
    }
}

TEST(RaySnap, SaysWhenEveryRayMisses) {
    const std::vector<Sphere> speck = {{Vec3(0.3F, 0.04F, 0.04F), 0.001F}};
    EXPECT_TRUE(ray_snap(speck, layout, Misses::fill).all_missed());
}

} // namespace
} // namespace leafwrap::test
