#include "leafwrap/stages/proxy_checks.hpp"

#include "leafwrap/geometry/uv_sphere.hpp"
#include "support/crowns.hpp"

namespace leafwrap::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr UvSphere layout = {12, 6};

TEST(ProxyChecks, ASphereHasNoFault) {
    const ProxyFaults faults = check_proxy(make_surface(layout));
    EXPECT_THAT(faults.degenerate, IsEmpty());
    EXPECT_THAT(faults.flipped, IsEmpty());
    EXPECT_THAT(faults.self_intersecting, IsEmpty());
}

TEST(ProxyChecks, FindsDegenerateAndFlippedTriangles) {
    Surface proxy = make_surface(layout);
    proxy.triangles[4][1] = proxy.triangles[4][0];
    std::swap(proxy.triangles[9][0], proxy.triangles[9][1]);
    const ProxyFaults faults = check_proxy(proxy);
    EXPECT_THAT(faults.degenerate, ElementsAre(4));
    EXPECT_THAT(faults.flipped, ElementsAre(9));
}

TEST(ProxyChecks, FindsAPolePushedThroughTheOtherSide) {
    Surface proxy = make_surface(layout);
    proxy.positions[0] = Vec3(0.3F, -2, 0.1F);
    EXPECT_THAT(check_proxy(proxy).self_intersecting, Contains(0));
}

} // namespace
} // namespace leafwrap::test
