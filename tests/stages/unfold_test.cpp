#include "leafwrap/stages/unfold.hpp"

#include "leafwrap/stages/proxy_checks.hpp"
#include "leafwrap/stages/ray_snap.hpp"
#include "leafwrap/stages/taubin.hpp"
#include "support/crowns.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {
namespace {

TEST(Unfold, LeavesTheShellOfASparseCrownWithNoCrossing) {
    std::size_t folded = 0;
    for (int seed = 0; seed < 4; ++seed) {
        Random random(seed);
        std::vector<Sphere> shell = {{Vec3::Zero(), 0.05F}};
        for (int clump = 0; clump < 40; ++clump) {
            shell.push_back({random.between(0.1F, 0.45F) * random.direction(), 0.04F});
        }
        Surface proxy = ray_snap(shell, {48, 24}, Misses::fill).proxy;
        const std::vector<Vec3> snapped = proxy.positions;
        taubin_smooth(proxy, {});
        folded += check_proxy(proxy, ProxyShape::moved_sphere).flipped.size();
        const float volume = enclosed_volume(proxy);

        unfold(proxy, snapped);
        EXPECT_THAT(check_proxy(proxy, ProxyShape::moved_sphere).flipped, testing::IsEmpty());
        EXPECT_THAT(check_proxy(proxy, ProxyShape::any).self_intersecting, testing::IsEmpty());
        EXPECT_NEAR(enclosed_volume(proxy) / volume, 1, 0.1);
    }
    EXPECT_GT(folded, 0);
}

} // namespace
} // namespace leafwrap::test
