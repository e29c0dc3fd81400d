#include "leafwrap/geometry/adjacency.hpp"
#include "leafwrap/geometry/disjoint_sets.hpp"
#include "leafwrap/geometry/weld.hpp"
#include "support/shapes.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

namespace leafwrap::test {
namespace {

using testing::ElementsAre;

TEST(Weld, GivesTheLowestIndexAtEachPlace) {
    Random random(1);
    // Enough for several threads, on a lattice so that most places repeat.
    std::vector<Vec3> points(150000);
    std::map<std::array<float, 3>, std::uint32_t> firsts;
    Buffer<std::uint32_t> expected;
    for (Vec3& point : points) {
        point = (40 * random.direction()).array().round();
        expected.push_back(
            firsts.try_emplace({point.x(), point.y(), point.z()}, expected.size()).first->second);
    }
    EXPECT_TRUE(weld(points) == expected);
}

TEST(Weld, JoinsZerosOfBothSignsAndNothingThatIsOnlyNear) {
    const std::vector<Vec3> points = {{0, 1, 0}, {-0.0F, 1, 0}, {0, std::nextafter(1.0F, 2.0F), 0}};
    EXPECT_THAT(weld(points), ElementsAre(0, 0, 2));
    EXPECT_THAT(weld({}), ElementsAre());
    EXPECT_THAT(weld(std::vector<Vec3>(100000, Vec3::Ones())), testing::Each(0));
}

TEST(DisjointSets, AreNumberedByTheirFirstItems) {
    DisjointSets sets(6);
    sets.join(5, 3);
    sets.join(4, 0);
    sets.join(3, 1);
    EXPECT_EQ(sets.find(5), 1);
    const Partition partition = std::move(sets).finish();
    EXPECT_EQ(partition.count, 3);
    EXPECT_THAT(partition.sets, ElementsAre(0, 1, 2, 1, 0, 1));
}

std::set<std::uint32_t> ring(const Adjacency& adjacency, std::uint32_t half_edge) {
    std::set<std::uint32_t> seen;
    while (seen.insert(half_edge).second) {
        half_edge = adjacency.next_on_edge(half_edge);
    }
    return seen;
}

TEST(Adjacency, RingsEveryFaceOnAnEdge) {
    Adjacency adjacency;
    adjacency.build(std::vector<Triangle>{{0, 1, 2}, {1, 0, 3}, {4, 0, 1}, {0, 1, 1}},
                    std::vector<std::uint32_t>(4));
    EXPECT_THAT(ring(adjacency, 0), ElementsAre(0, 3, 7));
    EXPECT_THAT(ring(adjacency, 1), ElementsAre(1));
    EXPECT_THAT(ring(adjacency, 9), ElementsAre(9));
}

TEST(Adjacency, TellsRepeatsFromReversesAndIsReusable) {
    Adjacency adjacency;
    adjacency.build(std::vector<Triangle>{{0, 1, 2}, {1, 2, 0}}, std::vector<std::uint32_t>{0, 0});
    EXPECT_EQ(adjacency.original(1), 0);
    EXPECT_FALSE(adjacency.has_reverse(0));

    adjacency.build(std::vector<Triangle>{{0, 1, 2}, {2, 1, 0}}, std::vector<std::uint32_t>{0, 1});
    EXPECT_EQ(adjacency.original(1), 1);
    EXPECT_TRUE(adjacency.has_reverse(0) && adjacency.has_reverse(1));
}

} // namespace
} // namespace leafwrap::test
