#include "leafwrap/stages/transfer.hpp"

#include "leafwrap/geometry/closest_point.hpp"
#include "support/crowns.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {
namespace {

const Vec3 half_size = Vec3::Constant(0.3F);

Surface axes_triangle() {
    return {.positions = {Vec3(0, 0, 0), Vec3(1, 0, 0), Vec3(0, 1, 0)},
            .normals = {Vec3::UnitX(), Vec3::UnitY(), Vec3::UnitZ()},
            .triangles = {{0, 1, 2}}};
}

TEST(Transfer, TriangleBlendsTheClosestPointsNormals) {
    const Field field = transfer_normals(axes_triangle(), half_size, {.mode = Transfer::triangle});
    EXPECT_THAT(field(Vec3(0.25F, 0.25F, 3)), IsNear(Vec3(0.8165F, 0.4082F, 0.4082F), 1e-4F));
}

TEST(Transfer, NormalsThatCancelGiveUp) {
    Surface proxy = axes_triangle();
    proxy.normals[1] = -proxy.normals[0];
    EXPECT_EQ(blend_normals(proxy, 0, Vec3(0.5F, 0.5F, 0)), up());
}

TEST(Transfer, VertexTakesTheLowestIndexOnATie) {
    const Field field = transfer_normals(axes_triangle(), half_size, {.mode = Transfer::vertex});
    EXPECT_EQ(field(Vec3(0.1F, 0.8F, 0)), Vec3::UnitZ());
    EXPECT_EQ(field(Vec3(1, 1, 0)), Vec3::UnitY());
    EXPECT_EQ(field(Vec3(0.5F, 0.5F, 0)), Vec3::UnitX());
}

TEST(Transfer, SmoothIsBarycentricAtTheSurface) {
    const Surface proxy = random_proxy(2);
    const Field field = transfer_normals(proxy, half_size, {});
    for (std::uint32_t triangle = 0; triangle < proxy.triangles.size(); ++triangle) {
        const Vec3 point = centroid(corners_of(proxy.positions, proxy.triangles[triangle]));
        const Vec3 expected = blend_normals(proxy, triangle, Vec3::Constant(1 / 3.0F));
        ASSERT_THAT(field(point), IsNear(expected, 1e-3F));
    }
}

TEST(Transfer, SmoothFollowsTheDistanceWeightedMeanInside) {
    const Surface proxy = random_proxy(4);
    const Field field = transfer_normals(proxy, half_size, {});
    for (const Vec3& vertex : proxy.positions) {
        const Vec3 point = 0.7F * vertex;
        Vec3 sum = Vec3::Zero();
        for (const Triangle& triangle : proxy.triangles) {
            const Corners corners = corners_of(proxy.positions, triangle);
            sum += area_vector(corners).norm() * centroid(corners_of(proxy.normals, triangle)) /
                   (centroid(corners) - point).squaredNorm();
        }
        ASSERT_LT(degrees(angle_between(field(point), sum)), 8);
    }
}

/// How many short steps turn by over 20 degrees, on some lines inside a proxy.
int jumps(const Field& field) {
    Random random(5);
    int count = 0;
    for (int line = 0; line < 30; ++line) {
        const Vec3 step = 0.001F * random.direction();
        const Vec3 middle = 0.1F * step.unitOrthogonal();
        for (int i = -120; i < 120; ++i) {
            const Vec3 point = middle + i * step;
            count += angle_between(field(point), field(point + step)) > radians(20) ? 1 : 0;
        }
    }
    return count;
}

TEST(Transfer, SmoothDoesNotJumpWhereTheClosestPointDoes) {
    const Surface proxy = random_proxy(1);
    EXPECT_GT(jumps(transfer_normals(proxy, half_size, {.mode = Transfer::triangle})), 30);
    EXPECT_EQ(jumps(transfer_normals(proxy, half_size, {})), 0);
}

TEST(Transfer, EveryModeGivesUnitNormalsEverywhere) {
    Random random(9);
    for (const Transfer mode : {Transfer::smooth, Transfer::triangle, Transfer::vertex}) {
        const Field field = transfer_normals(random_proxy(6), half_size, {.mode = mode});
        EXPECT_THAT(field(Vec3::Zero()), IsUnit());
        for (int i = 0; i < 300; ++i) {
            ASSERT_THAT(field(random.between(0, 2) * random.direction()), IsUnit());
        }
    }
}

} // namespace
} // namespace leafwrap::test
