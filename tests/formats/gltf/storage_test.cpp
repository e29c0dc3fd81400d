// What a written file stores beyond the Scene: types, morph targets, compression, copies.
#include "checks.hpp"
#include "compressors.hpp"
#include "layouts.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace leafwrap::test {
namespace {

using testing::Each;
using testing::ElementsAre;

Stored baked_with(const std::string& layout, MeshEdit (*make)(const Scene&, std::size_t)) {
    const Bytes file = layouts().at(layout).glb();
    return Stored(write(file, {make(scene_of(file), leaves)}));
}

const Json& accessor(const Stored& file, const Json& index) {
    return file.json.at("accessors").at(index.get<std::size_t>());
}

std::vector<double> twice(const std::vector<double>& values) {
    std::vector<double> both = values;
    both.insert(both.end(), values.begin(), values.end());
    return both;
}

TEST(GltfStorage, NormalsAreOverwrittenWhereTheyLie) {
    for (const char* layout : {"plain", "views_by_width", "interleaved", "strip", "unindexed"}) {
        const Stored before(layouts().at(layout).glb());
        const Stored after = baked_with(layout, new_normals);
        EXPECT_EQ(after.json["meshes"], before.json["meshes"]) << layout;
        EXPECT_EQ(after.json["bufferViews"], before.json["bufferViews"]) << layout;
    }
}

TEST(GltfStorage, WhatSharesAnAccessorKeepsItsValues) {
    const Stored before(layouts().at("shared_accessors").glb());
    const Stored after = baked_with("shared_accessors", with_twins);
    EXPECT_EQ(after.primitive(leaves, 1), before.primitive(leaves, 1));
    EXPECT_EQ(after.primitive(2)["attributes"], before.primitive(2)["attributes"]);
    for (std::size_t i = 0; i < before.json["accessors"].size(); ++i) {
        EXPECT_EQ(after.values(i), before.values(i));
    }
}

TEST(GltfStorage, IndicesWidenOnlyWhenTheyMust) {
    for (const auto& [cards, type] : {std::pair(8191, u16), std::pair(8192, u32)}) {
        const Bytes file = plain_tree(cards).glb();
        const Stored baked(write(file, {with_twins(scene_of(file))}));
        EXPECT_EQ(accessor(baked, baked.primitive()["indices"])["componentType"], type);
    }
    const Stored bytes = baked_with("byte_indices", with_twins);
    EXPECT_EQ(accessor(bytes, bytes.primitive()["indices"])["componentType"], u16);
}

TEST(GltfStorage, QuantizedDataIsCopiedAsItIsAndNewNormalsAreFloats) {
    const Stored before(layouts().at("quantized").glb());
    const Stored after = baked_with("quantized", with_twins);
    for (const char* name : {"POSITION", "TEXCOORD_0", "COLOR_0"}) {
        EXPECT_EQ(after.values(after.primitive()["attributes"][name]),
                  twice(before.values(before.primitive()["attributes"][name])));
    }
    const Json& normals = accessor(after, after.primitive()["attributes"]["NORMAL"]);
    EXPECT_EQ(normals["componentType"], f32);
    EXPECT_FALSE(normals.contains("normalized"));
    EXPECT_EQ(after.json["extensionsRequired"], before.json["extensionsRequired"]);
}

TEST(GltfStorage, TwinsGetEveryAttributeAndTheSkinStays) {
    const Stored before(layouts().at("skinned").glb());
    const Stored after = baked_with("skinned", with_twins);
    for (const char* name : {"JOINTS_0", "WEIGHTS_0", "_WIND"}) {
        EXPECT_EQ(after.values(after.primitive()["attributes"][name]),
                  twice(before.values(before.primitive()["attributes"][name])));
    }
    EXPECT_EQ(after.json["skins"], before.json["skins"]);
    EXPECT_EQ(after.json["animations"], before.json["animations"]);
    const std::size_t matrices = before.json["skins"][0]["inverseBindMatrices"];
    EXPECT_EQ(after.values(matrices), before.values(matrices));
}

TEST(GltfStorage, TwinsMorphAsTheirSourcesAndSparseTargetsStaySparse) {
    const Stored before(layouts().at("morphed").glb());
    const Stored after = baked_with("morphed", with_twins);
    const Json& targets = after.primitive()["targets"];
    for (std::size_t i = 0; i < 3; ++i) {
        const Json& old = before.primitive()["targets"][i]["POSITION"];
        EXPECT_EQ(after.values(targets[i]["POSITION"]), twice(before.values(old)));
        EXPECT_EQ(accessor(after, targets[i]["POSITION"]).contains("bufferView"), i == 0);
    }
}

TEST(GltfStorage, NormalDeltasVanishOnlyWhereTheNormalChanges) {
    const Bytes file = layouts().at("morphed").glb();
    MeshEdit edit = new_normals(scene_of(file));
    Buffer<std::uint8_t> changed(edit.vertex_count(), 0);
    changed[0] = 1;
    edit.changed = std::move(changed);
    const Stored before(file);
    const Stored after(write(file, {edit}));
    for (const std::size_t target : {0, 1}) {
        std::vector<double> deltas = before.values(before.primitive()["targets"][target]["NORMAL"]);
        std::fill_n(deltas.begin(), 3, 0);
        EXPECT_EQ(after.values(after.primitive()["targets"][target]["NORMAL"]), deltas);
    }
}

TEST(GltfStorage, AUvSetThatIsWrittenLosesAllItsDeltas) {
    Builder tree = plain_tree();
    tree.json["meshes"][1]["primitives"][0]["targets"][0]["TEXCOORD_0"] =
        tree.add_accessor(floats(layout_crown().uv_sets[0].values()));
    MeshEdit edit = keep_mesh(scene_of(tree.glb()), leaves);
    edit.changed = Buffer<std::uint8_t>(edit.vertex_count(), 0);
    edit.uv_sets.writes = {{.values = Buffer<Vec2>(edit.vertex_count(), Vec2(1, 0))}};
    const Stored baked(write(tree.glb(), {edit}));
    EXPECT_THAT(baked.values(baked.primitive()["targets"][0]["TEXCOORD_0"]), Each(0));
}

TEST(GltfStorage, AColourKeepsItsTypeAndGainsAlphaOnlyIfItNeedsIt) {
    const Bytes file = layouts().at("quantized").glb();
    for (const float alpha : {1.0F, 0.4F}) {
        MeshEdit edit = keep_mesh(scene_of(file), leaves);
        edit.color_sets.writes = {{.values = Buffer<Vec4>(48, Vec4(0.5F, 0, 1, alpha))}};
        const Stored baked(write(file, {edit}));
        const Json& color = baked.primitive()["attributes"]["COLOR_0"];
        EXPECT_EQ(accessor(baked, color)["type"], alpha == 1 ? "VEC3" : "VEC4");
        EXPECT_EQ(baked.values(color).front(), 128);
    }
}

TEST(GltfStorage, DracoStaysOnTheMeshesThatAreNotEdited) {
    const Bytes file = layouts().at("draco").glb();
    const Stored some = baked_with("draco", new_normals);
    EXPECT_TRUE(some.primitive(0).contains("extensions"));
    EXPECT_FALSE(some.primitive(leaves).contains("extensions"));
    EXPECT_THAT(some.json["extensionsRequired"], ElementsAre("KHR_draco_mesh_compression"));

    const Stored all(write(file, {new_normals(scene_of(file), 0), new_normals(scene_of(file))}));
    EXPECT_FALSE(all.json.contains("extensionsUsed"));
    EXPECT_FALSE(all.json.contains("extensionsRequired"));
}

TEST(GltfStorage, TheLossOfDracoIsReported) {
    const auto notes = [](const std::string& layout) {
        const auto document = read_gltf(layouts().at(layout).glb(), nullptr);
        return document->write({{new_normals(document->scene())}, some_stamp}, {}).notes;
    };
    EXPECT_THAT(notes("draco"), ElementsAre(testing::HasSubstr("no longer Draco-compressed")));
    EXPECT_THAT(notes("plain"), ElementsAre());
}

TEST(GltfStorage, ValuesFromDracoComeBackWithinTheirRanges) {
    const Mesh crown = layout_crown();
    Columns columns = columns_of(crown);
    for (const Vec3& normal : crown.normals.values()) {
        const Vec3 share = normal.cwiseAbs2();
        for (const int k : {0, 1, 2, 3}) {
            columns["WEIGHTS_0"].values.push_back(k < 3 ? share[k] : 0);
            columns["TANGENT"].values.push_back(k < 3 ? normal[k] : std::copysign(1, normal.x()));
        }
    }
    columns["WEIGHTS_0"].width = columns["TANGENT"].width = 4;
    Builder builder = with_materials();
    builder.add_node("leaves", {draco_primitive(builder, columns, crown.triangles, 1)});
    const Stored baked(write(builder.glb(), {keep_mesh(scene_of(builder.glb()), 0)}));
    const auto weights = baked.values(baked.primitive(0)["attributes"]["WEIGHTS_0"]);
    const auto tangents = baked.values(baked.primitive(0)["attributes"]["TANGENT"]);
    for (std::size_t i = 0; i < weights.size(); i += 4) {
        EXPECT_NEAR(std::accumulate(&weights[i], &weights[i] + 4, 0.0), 1, 4e-7);
        EXPECT_EQ(std::abs(tangents[i + 3]), 1);
    }
}

TEST(GltfStorage, AFileThatRequiresMeshoptStaysCompressed) {
    const Stored baked = baked_with("meshopt", with_twins);
    for (const Json& view : baked.json["bufferViews"]) {
        EXPECT_EQ(view["buffer"], 1);
        EXPECT_EQ(view.at("extensions").at("EXT_meshopt_compression")["buffer"], 0);
    }
    EXPECT_THAT(baked.json["extensionsRequired"], ElementsAre("EXT_meshopt_compression"));
}

TEST(GltfStorage, DataThatOnlyExtrasNameKeepsItsIndex) {
    Builder tree = layouts().at("draco");
    const std::size_t gusts = tree.add_accessor({{3, 1, 4}});
    const std::size_t table = tree.add_view("table");
    tree.json["extras"] = {{"gusts", gusts}, {"table", table}};
    const Stored baked(write(tree.glb(), {with_twins(scene_of(tree.glb()))}));
    EXPECT_THAT(baked.values(gusts), ElementsAre(3, 1, 4));
    EXPECT_EQ(baked.bin.substr(baked.json["bufferViews"][table]["byteOffset"], 5), "table");
}

/// Three nodes draw the leaves, and the first `count` get copies with normals of their own.
std::vector<MeshEdit> copies(const Scene& scene, std::size_t count) {
    std::vector<MeshEdit> edits;
    for (std::size_t i = 0; i < count; ++i) {
        MeshEdit& edit = edits.emplace_back(with_twins(scene));
        edit.copy_for_part = leaves + i;
        edit.normals = Buffer<Vec3>(edit.vertex_count(), Vec3::Unit(static_cast<int>(i)));
    }
    return edits;
}

TEST(GltfStorage, CopiesOfATwigShareAllButWhatDiffers) {
    Builder tree = plain_tree();
    tree.add("nodes", {{"mesh", 1}});
    tree.add("nodes", {{"mesh", 1}});
    const Scene scene = scene_of(tree.glb());
    for (const std::size_t count : {2, 3}) {
        const Bytes file = write(tree.glb(), copies(scene, count));
        expect_same_look(scene_of(file), apply(scene, {copies(scene, count), some_stamp}));
        expect_sound(file);
        const Stored baked(file);
        EXPECT_EQ(baked.json["meshes"].size(), 4);
        const Json& first = baked.primitive(2)["attributes"];
        EXPECT_EQ(first["POSITION"], baked.primitive(3)["attributes"]["POSITION"]);
        EXPECT_NE(first["NORMAL"], baked.primitive(3)["attributes"]["NORMAL"]);

        std::vector<MeshEdit> again = copies(scene, count);
        for (MeshEdit& edit : again) {
            edit.mesh =
                scene_of(file).parts[std::exchange(edit.copy_for_part, {}).value_or(0)].mesh;
        }
        EXPECT_EQ(Stored(write(file, again)).json, baked.json);
    }
}

} // namespace
} // namespace leafwrap::test
