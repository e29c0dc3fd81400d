// What a Scene holds after reading.
#include "checks.hpp"
#include "layouts.hpp"
#include "support/shapes.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;

Mesh leaves_in(const std::string& layout) {
    return scene_of(layouts().at(layout).glb()).meshes[leaves];
}

void expect_at(const Part& part, const Vec3d& local, const Vec3d& expected) {
    EXPECT_LT((part.to_scene * local - expected).norm(), 1e-6) << part.to_scene * local;
}

TEST(GltfRead, LosslessLayoutsGiveTheSameMesh) {
    const Mesh crown = layout_crown();
    for (const char* layout :
         {"plain", "views_by_width", "interleaved", "sparse", "shared_vertices", "meshopt",
          "meshopt_interleaved", "meshopt_with_fallback"}) {
        SCOPED_TRACE(layout);
        const Mesh mesh = leaves_in(layout);
        EXPECT_THAT(mesh.positions, ElementsAreArray(crown.positions));
        EXPECT_THAT(mesh.normals.values(), ElementsAreArray(crown.normals.values()));
        EXPECT_THAT(mesh.uv_sets.at(0).values(), ElementsAreArray(crown.uv_sets[0].values()));
        EXPECT_EQ(mesh.triangles.size(), crown.triangles.size());
    }
}

TEST(GltfRead, QuantizedValuesAreScaledOnlyIfNormalized) {
    const Mesh crown = layout_crown();
    const Mesh mesh = leaves_in("quantized");
    EXPECT_EQ(mesh.positions[7], Vec3((1000 * crown.positions[7]).array().round()));
    EXPECT_LT((mesh.normals.values()[7] - crown.normals.values()[7]).norm(), 0.007);
    EXPECT_EQ(mesh.uv_sets[0].values()[2], Vec2(1, 1));
    EXPECT_EQ(mesh.color_sets.at(0).values()[7], Vec4(0.2F, 0.4F, 1, 1));
}

TEST(GltfRead, DracoGivesEachVertexItsOwnNormal) {
    const Mesh crown = layout_crown();
    const Mesh mesh = leaves_in("draco");
    ASSERT_EQ(mesh.triangles.size(), crown.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        const Array<Vec3>& at = mesh.positions;
        const Vec3 facing = (at[b] - at[a]).cross(at[c] - at[a]);
        EXPECT_LT(degrees(angle_between(facing, mesh.normals.values()[a])), 0.5);
    }
}

TEST(GltfRead, StripsAndFansAreWoundAsTheSpecificationSays) {
    EXPECT_THAT(leaves_in("strip").triangles.slice(0, 3),
                ElementsAre(Triangle{47, 46, 45}, Triangle{46, 44, 45}, Triangle{45, 44, 43}));
    EXPECT_THAT(leaves_in("unindexed_fan").triangles.slice(0, 2),
                ElementsAre(Triangle{1, 2, 0}, Triangle{2, 3, 0}));
    EXPECT_EQ(leaves_in("unindexed").triangles[1], (Triangle{3, 4, 5}));
}

TEST(GltfRead, PrimitivesOverTheSameVerticesAreSlotsOfOneMesh) {
    const Scene scene = scene_of(layouts().at("shared_vertices").glb());
    EXPECT_THAT(scene.parts.at(leaves).materials, ElementsAre(1, 2));
    EXPECT_EQ(scene.meshes[leaves].slot(11), 0);
    EXPECT_EQ(scene.meshes[leaves].slot(12), 1);
}

TEST(GltfRead, TransformsNestAndMatricesAreByColumn) {
    Builder tree = plain_tree();
    tree.json["nodes"][0]["matrix"] = {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1};
    tree.json["nodes"][0]["children"] = {1};
    tree.json["nodes"][1].update({{"translation", {0, 1, 0}},
                                  {"rotation", {0, 0, std::sqrt(0.5), std::sqrt(0.5)}},
                                  {"scale", {2, 3, 1}}});
    const Scene scene = scene_of(tree.glb());
    EXPECT_EQ(scene.nodes[1].parent, 0);
    expect_at(scene.parts[leaves], {1, 1, 0}, {13, 3, 0});
}

TEST(GltfRead, ASkinnedMeshFollowsItsJointAndNotItsNode) {
    Builder tree = layouts().at("skinned");
    tree.json["nodes"][1]["translation"] = {50, 0, 0};
    expect_at(scene_of(tree.glb()).parts[leaves], {0, 0, 0}, {0, 1, 0});
}

TEST(GltfRead, LodsOutsideTheSceneStandWhereTheirTopLevelDoes) {
    Builder tree = plain_tree();
    tree.json["nodes"][0].update({{"translation", {4, 0, 0}}, {"children", {1}}});
    tree.json["nodes"][1]["extensions"]["MSFT_lod"]["ids"] = {3, 2};
    tree.add("nodes", {{"mesh", 1}});
    tree.add("nodes", {{"mesh", 1}});
    const Scene scene = scene_of(tree.glb());
    std::vector<int> levels;
    levels.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) {
        levels.push_back(node.lod ? node.lod->level : -1);
    }
    EXPECT_THAT(levels, ElementsAre(-1, 0, 2, 1));
    expect_at(scene.parts.at(3), {0, 0, 0}, {4, 0, 0});
}

TEST(GltfRead, EachGpuInstanceIsAPartThatCannotBeCopied) {
    Builder tree = plain_tree();
    tree.json["nodes"][1]["translation"] = {0, 0, 5};
    tree.json["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] =
        tree.add_attributes({{"TRANSLATION", {{1, 0, 0, 2, 0, 0}, 3}},
                             {"ROTATION", quantize({{0, 0, 0, 1, 0, 0, 1, 0}, 4}, i16)}});
    const Scene scene = scene_of(tree.glb());
    ASSERT_EQ(scene.parts.size(), 3);
    expect_at(scene.parts[1], {0, 1, 0}, {1, 1, 5});
    expect_at(scene.parts[2], {0, 1, 0}, {2, -1, 5});
    EXPECT_FALSE(scene.parts[2].can_copy);

    const Bytes baked = write(tree.glb(), {with_twins(scene)});
    expect_same_look(scene_of(baked), apply(scene, {{with_twins(scene)}, some_stamp}));
    expect_sound(baked);
}

TEST(GltfRead, MaterialsGiveTheirAlphaImagesAndUvSets) {
    Builder tree = plain_tree();
    tree.json["images"] = {{{"uri", "data:image/png;base64,Zm9v"}},
                           {{"bufferView", tree.add_view("bar")}},
                           {{"uri", "my%20leaf.webp"}}};
    tree.add("textures", {{"extensions", {{"EXT_texture_webp", {{"source", 2}}}}}});
    Json& material = tree.json["materials"][1];
    material["alphaCutoff"] = 0.25;
    material["normalTexture"] = {{"index", 0}, {"texCoord", 1}};
    material["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    material["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]["KHR_texture_transform"] = {
        {"offset", {0, 1}}, {"rotation", pi / 2}, {"scale", {0.5, 0.5}}};
    const Scene scene = scene_of(tree.glb());

    const Material& read = scene.materials[1];
    EXPECT_TRUE(read.double_sided);
    EXPECT_EQ(read.alpha, Material::Alpha::mask);
    EXPECT_EQ(read.alpha_cutoff, 0.25F);
    EXPECT_EQ(read.normal_uv_set, 1);
    EXPECT_EQ(read.color_image, 2);
    // The extension's own example: the lower left quarter of the image, turned a quarter.
    EXPECT_LT((read.uv_transform * Vec3(1, 1, 1) - Vec2(0.5F, 0.5F)).norm(), 1e-6);
    EXPECT_EQ(as_text(scene.images[0].embedded), "foo");
    EXPECT_EQ(as_text(scene.images[1].embedded), "bar");
    EXPECT_EQ(scene.images[2].path, "my leaf.webp");
}

TEST(GltfRead, APrimitiveWithNoMaterialGetsAnUnnamedSingleSidedOne) {
    Builder tree = plain_tree();
    tree.json["meshes"][1]["primitives"][0].erase("material");
    const Scene scene = scene_of(tree.glb());
    const Material& material = scene.materials.at(scene.parts[leaves].materials.at(0));
    EXPECT_EQ(material.name, "");
    EXPECT_FALSE(material.double_sided);
}

TEST(GltfRead, APlainGlbHasItsQuantizedUvsAtTheirTrueScale) {
    Builder tree = layouts().at("quantized");
    tree.add("images", {{"uri", "leaf.png"}});
    tree.add("textures", {{"source", 0}});
    tree.json["materials"][1]["pbrMetallicRoughness"]["baseColorTexture"] = {
        {"index", 0},
        {"extensions", {{"KHR_texture_transform", {{"offset", {1, 0}}, {"scale", {2, 16}}}}}}};
    const Scene plain = scene_of(plain_glb(tree.glb(), nullptr));
    EXPECT_EQ(plain.meshes[leaves].uv_sets[0].values()[2], Vec2(3, 16));
    EXPECT_EQ(plain.materials[1].uv_transform, Material().uv_transform);
}

TEST(GltfRead, ACreatedGlbReadsAsItsScene) {
    Scene scene = random_tree(3, 20);
    scene.parts[leaves].to_scene = Eigen::Translation3d(1, 2, 3) * Eigen::Scaling(2.0, 1.0, -1.0);
    scene.meshes[leaves].color_sets = {Channel<Vec4>(Buffer<Vec4>(80, Vec4(0, 0.5F, 1, 1)))};
    scene.images = {{.embedded = to_bytes("\x89PNG")}};
    scene.materials[leaves].color_image = 0;
    const Bytes file = create_glb(scene);
    expect_same_look(scene_of(file), scene);
    expect_sound(file);
    EXPECT_EQ(as_text(scene_of(file).images.at(0).embedded), "\x89PNG");
}

} // namespace
} // namespace leafwrap::test
