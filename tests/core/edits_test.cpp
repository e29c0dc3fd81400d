#include "leafwrap/core/edits.hpp"

#include "support/shapes.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::ElementsAre;

constexpr std::size_t leaves = 1;

TEST(Edits, TwinsAreReverseWoundOverVerticesOfTheirOwn) {
    MeshEdit edit = keep_mesh(random_tree(1, 2), leaves);
    edit.sides = {Side::keep, Side::single, Side::twin, Side::twin};
    const Twins twins = make_twins(edit);
    EXPECT_THAT(twins.vertices, ElementsAre(4, 5, 6, 7));
    EXPECT_THAT(twins.triangles, ElementsAre(Triangle{8, 10, 9}, Triangle{8, 11, 10}));
}

TEST(Edits, TwinsCarryEveryChannelUnderASingleSidedMaterial) {
    const Scene scene = random_tree(1, 2);
    MeshEdit edit = keep_mesh(scene, leaves);
    edit.normals = Buffer<Vec3>(8, up());
    edit.sides = {Side::keep, Side::keep, Side::twin, Side::twin};
    const Scene after = apply(scene, {{edit}, "{}"});

    const Mesh& mesh = after.meshes[leaves];
    ASSERT_EQ(mesh.positions.size(), 12);
    EXPECT_EQ(mesh.positions[9], mesh.positions[5]);
    EXPECT_EQ(mesh.normals.values()[9], up());
    EXPECT_EQ(mesh.uv_sets[0].values()[9], mesh.uv_sets[0].values()[5]);
    const auto is_double_sided = [&](std::size_t triangle) {
        return after.materials[after.parts[leaves].materials[mesh.slot(triangle)]].double_sided;
    };
    EXPECT_TRUE(is_double_sided(1));
    EXPECT_FALSE(is_double_sided(2));
    EXPECT_FALSE(is_double_sided(5));
}

TEST(Edits, ACopyLeavesTheSharedMeshAlone) {
    const Scene scene = random_tree(1, 2);
    MeshEdit edit = keep_mesh(scene, leaves);
    edit.copy_for_part = leaves;
    edit.normals = Buffer<Vec3>(8, up());
    const Scene after = apply(scene, {{edit}, "{}"});
    ASSERT_EQ(after.parts[leaves].mesh, 2);
    EXPECT_EQ(after.meshes[2].normals.values()[0], up());
    EXPECT_EQ(after.meshes[leaves].normals.values()[0], scene.meshes[leaves].normals.values()[0]);
}

} // namespace
} // namespace leafwrap::test
