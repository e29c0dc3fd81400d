#include "leafwrap/geometry/custom_normals.hpp"

#include "leafwrap/geometry/vertex_frames.hpp"
#include "support/shapes.hpp"

#include <gtest/gtest.h>

namespace leafwrap::test {
namespace {

TEST(CustomNormals, FlatAndSmoothShadingAreNotAnArtistsOwn) {
    EXPECT_FALSE(has_custom_normals(random_crown(1), {}));
    Mesh tube = trunk();
    EXPECT_FALSE(has_custom_normals(tube, {}));
    tube.normals = Channel<Vec3>(geometric_normals(tube));
    EXPECT_FALSE(has_custom_normals(tube, {}));
}

TEST(CustomNormals, NorIsSmoothShadingOverASharpRidge) {
    Mesh spike{
        .positions = {Vec3(1, 0, 0), Vec3(-0.5F, 0, -0.87F), Vec3(-0.5F, 0, 0.87F), 9 * up()},
        .triangles = {{0, 1, 3}, {1, 2, 3}, {2, 0, 3}}};
    spike.normals = Channel<Vec3>(geometric_normals(spike));
    EXPECT_FALSE(has_custom_normals(spike, {}));
}

TEST(CustomNormals, NormalsTurnedUpAre) {
    Mesh crown = random_crown(1);
    crown.normals = Channel<Vec3>(Buffer<Vec3>(crown.positions.size(), up()));
    EXPECT_TRUE(has_custom_normals(crown, {}));
    EXPECT_FALSE(has_custom_normals(crown, Buffer<std::uint8_t>(crown.positions.size(), 0)));
}

} // namespace
} // namespace leafwrap::test
