#include "leafwrap/stages/proxy_checks.hpp"

#include "leafwrap/geometry/uv_sphere.hpp"
#include "support/crowns.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr UvSphere layout = {12, 6};

TEST(ProxyChecks, ASphereHasNoFault) {
    const ProxyFaults faults = check_proxy(make_surface(layout), ProxyShape::any);
    EXPECT_THAT(faults.degenerate, IsEmpty());
    EXPECT_THAT(faults.flipped, IsEmpty());
    EXPECT_THAT(faults.self_intersecting, IsEmpty());
}

TEST(ProxyChecks, FindsDegenerateAndFlippedTriangles) {
    Surface proxy = make_surface(layout);
    proxy.triangles[4][1] = proxy.triangles[4][0];
    std::swap(proxy.triangles[9][0], proxy.triangles[9][1]);
    const ProxyFaults faults = check_proxy(proxy, ProxyShape::any);
    EXPECT_THAT(faults.degenerate, ElementsAre(4));
    EXPECT_THAT(faults.flipped, ElementsAre(9));
}

TEST(ProxyChecks, FindsAPolePushedThroughTheOtherSide) {
    Surface proxy = make_surface(layout);
    proxy.positions[0] = Vec3(0.3F, -2, 0.1F);
    EXPECT_THAT(check_proxy(proxy, ProxyShape::any).self_intersecting, Contains(0));
}

TEST(ProxyChecks, AMovedSphereGivesTheSameCrossingsEitherWay) {
    for (int seed = 0; seed < 8; ++seed) {
        Surface proxy = random_proxy(seed);
        Random random(seed);
        for (std::size_t vertex = 0; vertex < proxy.positions.size(); vertex += 9) {
            proxy.positions[vertex] += 0.12F * random.direction();
        }
        const auto expected = check_proxy(proxy, ProxyShape::any).self_intersecting;
        EXPECT_THAT(expected, testing::Not(IsEmpty()));
        EXPECT_EQ(check_proxy(proxy, ProxyShape::moved_sphere).self_intersecting, expected);
    }
}

} // namespace
} // namespace leafwrap::test
