#include "leafwrap/geometry/bounds.hpp"
#include "leafwrap/geometry/corner_angle.hpp"
#include "leafwrap/geometry/groups.hpp"
#include "leafwrap/geometry/near_weld.hpp"
#include "support/shapes.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace leafwrap {
namespace {

using testing::Each;
using testing::ElementsAre;

/// What near_weld promises, by comparing every pair until nothing changes.
Buffer<std::uint32_t> weld_by_pairs(const Buffer<Vec3>& points, float distance) {
    Buffer<std::uint32_t> lowest(points.size());
    std::iota(lowest.begin(), lowest.end(), 0);
    for (bool changed = true; std::exchange(changed, false);) {
        for (std::size_t a = 0; a < points.size(); ++a) {
            for (std::size_t b = 0; b < points.size(); ++b) {
                if (lowest[b] < lowest[a] && (points[a] - points[b]).norm() <= distance) {
                    lowest[a] = lowest[b];
                    changed = true;
                }
            }
        }
    }
    return DisjointSets(std::move(lowest)).finish().sets;
}

TEST(NearWeld, AgreesWithComparingEveryPair) {
    constexpr float distance = 1.0F / 256;
    test::Random random(1);
    // The points crowd round the corners of a lattice, where cells of any even size also meet.
    Buffer<Vec3> points = {Vec3::Zero()};
    for (int cluster = 0; cluster < 200; ++cluster) {
        const Vec3 centre = (4 * random.direction()).array().round() / 4 + 2;
        for (int i = 0; i < 3; ++i) {
            points.emplace_back(centre + random.between(0, 1.5F * distance) * random.direction());
        }
    }
    EXPECT_EQ(near_weld(points, bounds_of(points), distance).sets, weld_by_pairs(points, distance));
}

TEST(NearWeld, NoDistanceJoinsOnlyEqualPoints) {
    const Buffer<Vec3> points = {{1, 0, 0}, {1, 1e-20F, 0}, {1, -0.0F, 0}};
    EXPECT_THAT(near_weld(points, bounds_of(points), 0).sets, ElementsAre(0, 1, 0));
}

TEST(NearWeld, JoinsAHugeCrowd) {
    test::Random random(2);
    Buffer<Vec3> points(100'000, Vec3::Ones());
    for (std::size_t i = 0; i < points.size(); i += 2) {
        points[i] += 1e-3F * random.direction();
    }
    EXPECT_THAT(near_weld(points, bounds_of(points), 0.01F).sets, Each(0));
}

TEST(Groups, ListEachKeysIndicesInOrder) {
    const Groups groups(std::array<std::uint32_t, 5>{2, 0, 2, 0, 2}, 4);
    const auto members = [&](int key) {
        return std::vector(groups[key].begin(), groups[key].end());
    };
    EXPECT_EQ(groups.size(), 4U);
    EXPECT_THAT(members(0), ElementsAre(1, 3));
    EXPECT_THAT(members(1), ElementsAre());
    EXPECT_THAT(members(2), ElementsAre(0, 2, 4));
    EXPECT_THAT(members(3), ElementsAre());
}

TEST(CornerAngle, AgreesWithTheArcTangent) {
    for (int step = 0; step <= 3600; ++step) {
        const double angle = std::numbers::pi * step / 3600;
        ASSERT_NEAR(corner_angle(7 * std::abs(std::sin(angle)), 7 * std::cos(angle)), angle, 1e-6);
    }
    EXPECT_EQ(corner_angle(0, 1), 0);
    EXPECT_EQ(corner_angle(0, 0), pi / 2);
}

} // namespace
} // namespace leafwrap
