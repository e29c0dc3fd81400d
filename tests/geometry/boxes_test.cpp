#include "leafwrap/geometry/boxes.hpp"
#include "support/shapes.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

std::vector<Box3d> random_boxes(std::uint64_t seed, std::size_t count) {
    Random random(seed);
    std::vector<Box3d> boxes;
    while (boxes.size() < count) {
        const Vec3d centre = 10 * random.direction().cast<double>();
        boxes.push_back(padded(Box3d(centre), std::pow(random.between(0, 1), 4)));
    }
    return boxes;
}

TEST(BoxTree, FindsWhatASearchOfAllFinds) {
    const std::vector<Box3d> boxes = random_boxes(1, 500);
    const BoxTree tree(boxes);
    for (const Box3d& query : random_boxes(2, 200)) {
        std::vector<std::uint32_t> expected;
        for (std::uint32_t index = 0; index < boxes.size(); ++index) {
            if (boxes[index].intersects(query)) {
                expected.push_back(index);
            }
        }
        EXPECT_EQ(tree.touching(query, boxes.size()), expected);
    }
    EXPECT_TRUE(BoxTree({}).touching(boxes[0], 1).empty());
}

TEST(BoxTree, StopsInACrowdButStillFindsALargeBox) {
    std::vector<Box3d> boxes(1000, padded(Box3d(Vec3d::Zero()), 0.1));
    boxes.push_back(padded(boxes[0], 10));
    const std::vector<std::uint32_t> found = BoxTree(boxes).touching(boxes[0], 4);
    EXPECT_EQ(found.size(), 5);
    EXPECT_EQ(found.back(), 1000);
}

TEST(MergeTouching, LeavesBoundsThatAreApartInAnyOrder) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        std::vector<Box3d> boxes = random_boxes(seed, 200);
        const std::vector<Box3d> bounds = merged_bounds(boxes);
        ASSERT_GT(bounds.size(), 1);
        ASSERT_LT(bounds.size(), boxes.size());
        for (const Box3d& box : bounds) {
            EXPECT_EQ(std::count_if(bounds.begin(), bounds.end(),
                                    [&](const Box3d& other) { return box.intersects(other); }),
                      1);
        }
        std::reverse(boxes.begin(), boxes.end());
        EXPECT_EQ(merge_touching(boxes).count, bounds.size());
    }
}

TEST(MergeTouching, KeepsInterleavedCloudsApartOverManyBatches) {
    Random random(3);
    std::vector<Box3d> boxes;
    for (int index = 0; index < 30000; ++index) {
        const Vec3d centre = Vec3d(5 * (index % 3), 0, 0) + random.direction().cast<double>();
        boxes.push_back(padded(Box3d(centre), 0.03));
    }
    const Partition clouds = merge_touching(boxes);
    ASSERT_EQ(clouds.count, 3);
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        ASSERT_EQ(clouds.sets[index], index % 3);
    }
}

TEST(PlacedBox, BoundsEveryCorner) {
    const Box box(Vec3(0, 1, 2), Vec3(3, 5, 4));
    const Transform transform(Eigen::Translation3d(7, 0, 0) *
                              Eigen::AngleAxisd(1, Vec3d(1, 2, 2) / 3));
    Box3d expected;
    for (int corner = 0; corner < 8; ++corner) {
        expected.extend(transform *
                        box.corner(static_cast<Box::CornerType>(corner)).cast<double>());
    }
    EXPECT_TRUE(placed_box(transform, box).isApprox(expected));
}

} // namespace
} // namespace leafwrap::test
