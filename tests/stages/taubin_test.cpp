#include "leafwrap/stages/taubin.hpp"

#include "leafwrap/core/error.hpp"
#include "support/crowns.hpp"
#include "support/shapes.hpp"

#include <numeric>

namespace leafwrap::test {
namespace {

TEST(Taubin, APassReadsASnapshotAndKeepsPinnedVertices) {
    const std::vector<Triangle> path = {{0, 1, 1}, {1, 2, 2}, {2, 3, 3}};
    const std::vector<Vec3> heights = {0 * up(), 3 * up(), 0 * up(), 3 * up()};
    const std::vector<std::uint32_t> ends = {0, 3};
    EXPECT_THAT(
        laplacian_pass(heights, Neighbours(4, path), 0.5F, ends),
        testing::ElementsAre(Vec3(0, 0, 0), Vec3(0, 1.5F, 0), Vec3(0, 1.5F, 0), Vec3(0, 3, 0)));
}

TEST(Taubin, VertexOrderDoesNotMatter) {
    for (int seed = 0; seed < 4; ++seed) {
        Surface proxy = random_proxy(seed);
        std::vector<std::uint32_t> place(proxy.positions.size());
        std::iota(place.begin(), place.end(), 0U);
        Random random(seed);
        for (std::size_t i = 1; i < place.size(); ++i) {
            std::swap(place[i], place[static_cast<std::size_t>(random.between(0, i))]);
        }
        Surface shuffled = proxy;
        for (std::size_t vertex = 0; vertex < place.size(); ++vertex) {
            shuffled.positions[place[vertex]] = proxy.positions[vertex];
        }
        for (Triangle& triangle : shuffled.triangles) {
            triangle = {place[triangle[0]], place[triangle[1]], place[triangle[2]]};
        }

        const Vec3 pinned = proxy.positions[7];
        taubin_smooth(proxy, {}, std::array{7U});
        taubin_smooth(shuffled, {}, std::array{place[7]});
        EXPECT_EQ(proxy.positions[7], pinned);
        for (std::size_t vertex = 0; vertex < place.size(); ++vertex) {
            ASSERT_THAT(shuffled.positions[place[vertex]], IsNear(proxy.positions[vertex], 1e-6F));
        }
    }
}

TEST(Taubin, KeepsMoreVolumeThanLaplacianSmoothing) {
    for (int seed = 0; seed < 8; ++seed) {
        Surface taubin = random_proxy(seed);
        Surface laplacian = taubin;
        const float before = enclosed_volume(taubin);
        const TaubinOptions options{.rounds = 6};
        taubin_smooth(taubin, options);
        const Neighbours neighbours(laplacian.positions.size(), laplacian.triangles);
        for (int round = 0; round < options.rounds; ++round) {
            laplacian.positions = laplacian_pass(laplacian.positions, neighbours, options.lambda);
        }
        EXPECT_NEAR(enclosed_volume(taubin) / before, 1, 0.05) << seed;
        EXPECT_LT(enclosed_volume(laplacian) / before, 0.8) << seed;
    }
}

TEST(Taubin, RefusesCoefficientsThatGrowOrRing) {
    EXPECT_NO_THROW(validate(TaubinOptions{}));
    EXPECT_NO_THROW(validate(TaubinOptions{.rounds = 100}));
    EXPECT_THROW(validate(TaubinOptions{.rounds = 200}), Error);
    EXPECT_THROW(validate(TaubinOptions{.lambda = 0.5F, .mu = -0.5F}), Error);
    EXPECT_THROW(validate(TaubinOptions{.lambda = 0.9F, .mu = -0.95F}), Error);
    EXPECT_THROW(validate(TaubinOptions{.lambda = 0, .mu = -0.5F}), Error);
}

} // namespace
} // namespace leafwrap::test
