#include "leafwrap/geometry/crown.hpp"

#include "support/crowns.hpp"

namespace leafwrap::test {
namespace {

TEST(Crown, ANormalComesToObjectSpaceByTheTranspose) {
    const Placement placement(Transform(Eigen::Scaling(2.0, 1.0, 1.0)), Vec3::Zero());
    const Vec3 in_crown = Vec3(1, 1, 0).normalized();
    const Vec3 in_object = placement.normal_to_object(in_crown).normalized();
    EXPECT_THAT(in_object, IsNear(Vec3(0.8944F, 0.4472F, 0), 1e-4F));
    EXPECT_THAT(placement.normal_to_crown(in_object).normalized(), IsNear(in_crown, 1e-6F));
}

TEST(Crown, ItsSpaceIsCentredAndItsDiagonalIsOne) {
    const Box3d bounds(Vec3d(1e6, 0, 0), Vec3d(1e6 + 3, 4, 0));
    const Placement placement(crown_space(bounds), Vec3(1e6, 0, 0));
    EXPECT_THAT(placement.point_to_crown({1e6 + 3, 4, 0}), IsNear(Vec3(0.3F, 0.4F, 0), 1e-6F));
}

} // namespace
} // namespace leafwrap::test
