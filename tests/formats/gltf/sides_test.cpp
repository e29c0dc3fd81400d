// Materials that a bake makes single-sided, and how a later bake gets them back.
#include "checks.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::ElementsAre;

/// The bark has the leaves' double-sided material.
Builder one_material() {
    Builder tree = plain_tree();
    tree.json["meshes"][0]["primitives"][0]["material"] = 1;
    return tree;
}

std::vector<bool> double_sided(const Json& json) {
    std::vector<bool> flags;
    for (const Json& material : json.at("materials")) {
        flags.push_back(material.value("doubleSided", false));
    }
    return flags;
}

/// Also checks that a second bake without twins leaves no trace of them.
Stored twinned(const Builder& tree) {
    const Scene scene = scene_of(tree.glb());
    const Bytes baked = write(tree.glb(), {with_twins(scene)});
    EXPECT_EQ(Stored(write(baked, {new_normals(scene)})).json,
              Stored(write(tree.glb(), {new_normals(scene)})).json);
    EXPECT_EQ(Stored(write(baked, {with_twins(scene)})).json, Stored(baked).json);
    return Stored(baked);
}

TEST(GltfSides, TheLeavesOwnMaterialIsChangedInPlace) {
    const Builder tree = plain_tree();
    EXPECT_THAT(double_sided(twinned(tree).json), ElementsAre(false, false));
    const Scene baked = scene_of(write(tree.glb(), {with_twins(scene_of(tree.glb()))}));
    EXPECT_FALSE(baked.materials[0].was_double_sided);
    EXPECT_TRUE(baked.materials[1].was_double_sided);
}

TEST(GltfSides, AMaterialThatWoodSharesKeepsItsLookOnTheWood) {
    const Stored baked = twinned(one_material());
    EXPECT_EQ(baked.primitive(0)["material"], 1);
    EXPECT_EQ(baked.primitive(leaves)["material"], 2);
    Json clone = baked.json["materials"][2];
    EXPECT_EQ(std::exchange(clone["doubleSided"], true), false);
    EXPECT_EQ(clone, one_material().json["materials"][1]);
    EXPECT_EQ(baked.json["materials"][1], clone);
}

TEST(GltfSides, WoodInTheLeavesOwnPrimitiveStaysDoubleSided) {
    const Bytes file = plain_tree(2).glb();
    MeshEdit edit = new_normals(scene_of(file));
    edit.sides = {Side::twin, Side::twin, Side::keep, Side::keep};
    const Stored baked(write(file, {edit}));
    EXPECT_THAT(double_sided(baked.json), ElementsAre(false, true, false));
    EXPECT_EQ(baked.primitive(leaves, 0)["material"], 1);
    EXPECT_THAT(baked.values(baked.primitive(leaves, 0)["indices"]), ElementsAre(4, 5, 6, 4, 6, 7));
    EXPECT_EQ(baked.primitive(leaves, 1)["material"], 2);
    EXPECT_THAT(baked.values(baked.primitive(leaves, 1)["indices"]),
                ElementsAre(0, 1, 2, 0, 2, 3, 8, 10, 9, 8, 11, 10));
}

TEST(GltfSides, EveryVariantBecomesSingleSided) {
    Builder tree = one_material();
    const std::size_t autumn = tree.add("materials", {{"name", "autumn"}, {"doubleSided", true}});
    tree.json["meshes"][1]["primitives"][0]["extensions"]["KHR_materials_variants"]["mappings"] = {
        {{"material", 1}, {"variants", {0}}}, {{"material", autumn}, {"variants", {1}}}};
    const Stored baked = twinned(tree);
    EXPECT_THAT(double_sided(baked.json), ElementsAre(false, true, false, false));
    const Json& mappings = baked.primitive()["extensions"]["KHR_materials_variants"]["mappings"];
    EXPECT_EQ(mappings[0]["material"], 3);
    EXPECT_EQ(mappings[1]["material"], autumn);
}

TEST(GltfSides, AMaterialsLowerLevelsFollowIt) {
    for (const bool shared : {false, true}) {
        Builder tree = shared ? one_material() : plain_tree();
        const std::size_t far = tree.add("materials", {{"name", "far"}, {"doubleSided", true}});
        tree.json["materials"][1]["extensions"]["MSFT_lod"]["ids"] = {far};
        const Stored baked = twinned(tree);
        const auto level_is_double_sided = [&](std::size_t mesh) {
            const Json& top = baked.json["materials"][baked.primitive(mesh)["material"].get<int>()];
            return double_sided(baked.json).at(top.at("extensions")["MSFT_lod"]["ids"][0]) != 0;
        };
        EXPECT_FALSE(level_is_double_sided(leaves));
        EXPECT_TRUE(!shared || level_is_double_sided(0));
    }
}

TEST(GltfSides, ACloneIsAnimatedAsItsSourceIs) {
    Builder tree = one_material();
    const Json::json_pointer pointer("/target/extensions/KHR_animation_pointer/pointer");
    Json channel = {{"sampler", 0}};
    channel[pointer] = "/materials/1/alphaCutoff";
    tree.add("animations", {{"channels", Json::array({channel})}});
    const Json channels = twinned(tree).json["animations"][0]["channels"];
    ASSERT_EQ(channels.size(), 2);
    EXPECT_EQ(channels[0], channel);
    EXPECT_EQ(channels[1][pointer], "/materials/2/alphaCutoff");
}

TEST(GltfSides, ACloneThatWasEditedSinceIsKept) {
    const Stored baked = twinned(one_material());
    Builder edited{baked.json, baked.bin};
    edited.json["materials"][2]["alphaCutoff"] = 0.1;
    const Stored again(write(edited.glb(), {new_normals(scene_of(one_material().glb()))}));
    EXPECT_THAT(double_sided(again.json), ElementsAre(false, true, true));
    EXPECT_EQ(again.primitive()["material"], 2);
}

} // namespace
} // namespace leafwrap::test
