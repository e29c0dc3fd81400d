// Every kind of edit, on every way of storing a mesh.
#include "layouts.hpp"

#include "checks.hpp"
#include "leafwrap/core/remap.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using MakeEdit = std::function<MeshEdit(const Scene&)>;

/// Kept, single-sided and twinned triangles in turn, a card at a time.
MeshEdit mixed_sides(const Scene& scene) {
    MeshEdit edit = new_normals(scene);
    Buffer<Side> sides;
    for (std::size_t i = 0; i < edit.triangles.size(); ++i) {
        sides.push_back(static_cast<Side>(i / 2 % 3));
    }
    edit.sides = std::move(sides);
    return edit;
}

/// Tangents, two more UV sets, and a colour with alpha.
MeshEdit new_channels(const Scene& scene, MeshEdit edit) {
    const std::size_t count = edit.vertex_count();
    edit.tangent_sets.writes = {{.values = Buffer<Vec4>(count, Vec4(0, 0, 1, -1))}};
    edit.uv_sets.writes = {{.set = 1, .values = scene.meshes[leaves].uv_sets[0].values()},
                           {.set = 2, .values = Buffer<Vec2>(count, Vec2(0.3F, -7))}};
    edit.color_sets.writes = {{.values = Buffer<Vec4>(count, Vec4(1, 0, 1, 0))}};
    return edit;
}

/// The last triangle gets vertices of its own.
MeshEdit with_splits(const Scene& scene) {
    MeshEdit edit = with_twins(scene);
    Buffer<Triangle> triangles(edit.triangles.begin(), edit.triangles.end());
    const auto kept = static_cast<std::uint32_t>(edit.kept_vertices);
    edit.splits = Buffer<std::uint32_t>(triangles.back().begin(), triangles.back().end());
    triangles.back() = {kept, kept + 1, kept + 2};
    edit.triangles = std::move(triangles);
    edit.normals = remap(edit.normals, kept, edit.splits);
    edit.tangent_sets.writes = {{.values = Buffer<Vec4>(kept + 3, Vec4(1, 0, 0, 1))}};
    return edit;
}

const std::map<std::string, MakeEdit> kinds_of_edit = {
    {"normals", [](const Scene& scene) { return new_normals(scene); }},
    {"twins", [](const Scene& scene) { return with_twins(scene); }},
    {"mixed sides", mixed_sides},
    {"splits", with_splits},
    {"channels", [](const Scene& scene) { return new_channels(scene, new_normals(scene)); }},
    {"channels, twins", [](const Scene& scene) { return new_channels(scene, with_twins(scene)); }}};

/// `edit`, for a file that `earlier` was written to.
MeshEdit after(const MeshEdit& earlier, MeshEdit edit, const Mesh& original) {
    edit.rejoined = earlier.splits.size();
    edit.tangent_sets.drop_from = original.tangent_sets.size();
    edit.uv_sets.drop_from = original.uv_sets.size();
    edit.color_sets.drop_from = original.color_sets.size();
    if (!original.color_sets.empty() && !earlier.color_sets.empty() &&
        edit.color_sets.writes.empty()) {
        edit.color_sets.writes = {
            {.values = remap(original.color_sets[0].values(), edit.kept_vertices, edit.splits)}};
    }
    return edit;
}

class Layout : public testing::TestWithParam<std::string> {
protected:
    const Bytes file = layouts().at(GetParam()).glb();
    const Scene scene = scene_of(file);
};

TEST_P(Layout, IsWrittenBackAsItWasRead) { EXPECT_EQ(as_text(write(file, {})), as_text(file)); }

TEST_P(Layout, AReaderFindsWhatTheEditsSay) {
    for (const auto& [name, make] : kinds_of_edit) {
        SCOPED_TRACE(name);
        const Bytes baked = write(file, {make(scene)});
        expect_same_look(scene_of(baked), apply(scene, {{make(scene)}, some_stamp}));
        expect_sound(baked);
    }
}

TEST_P(Layout, AllMeshesCanBeEditedAtOnce) {
    std::vector<MeshEdit> edits;
    edits.reserve(scene.meshes.size());
    for (std::size_t mesh = 0; mesh < scene.meshes.size(); ++mesh) {
        edits.push_back(with_twins(scene, mesh));
    }
    const Bytes baked = write(file, edits);
    expect_same_look(scene_of(baked), apply(scene, {edits, some_stamp}));
    expect_sound(baked);
}

TEST_P(Layout, UnchangedVerticesKeepTheirNormals) {
    MeshEdit edit = new_normals(scene);
    Buffer<std::uint8_t> changed(edit.vertex_count(), 0);
    changed[5] = 1;
    edit.changed = std::move(changed);
    const Array<Vec3> before = scene.meshes[leaves].normals.values();
    const Array<Vec3> now = scene_of(write(file, {edit})).meshes[leaves].normals.values();
    for (std::size_t vertex = 0; vertex < before.size(); ++vertex) {
        EXPECT_EQ(now[vertex], (vertex == 5 ? edit.normals : before)[vertex]);
    }
}

TEST_P(Layout, TheArtistsTrianglesComeBackInTheirOrder) {
    const Mesh baked = scene_of(write(file, {mixed_sides(scene)})).meshes[leaves];
    const Mesh& original = scene.meshes[leaves];
    std::vector<Triangle> kept;
    std::copy_if(baked.triangles.begin(), baked.triangles.end(), std::back_inserter(kept),
                 [&](const Triangle& triangle) { return triangle[0] < original.positions.size(); });
    EXPECT_THAT(kept, testing::ElementsAreArray(original.triangles));
}

TEST_P(Layout, ASecondBakeGivesTheBytesOfAFirst) {
    for (const auto& [first_name, first] : kinds_of_edit) {
        const Bytes baked = write(file, {first(scene)});
        for (const auto& [second_name, second] : kinds_of_edit) {
            SCOPED_TRACE(testing::Message() << first_name << ", then " << second_name);
            const Bytes direct = write(file, {second(scene)});
            const Bytes again =
                write(baked, {after(first(scene), second(scene), scene.meshes[leaves])});
            EXPECT_TRUE(as_text(again) == as_text(direct))
                << Json::diff(Stored(direct).json, Stored(again).json);
        }
    }
}

TEST_P(Layout, SurvivesTheTripToTextAndBack) {
    const Bytes baked = write(file, {with_twins(scene)});
    const Bytes text = write(baked, {}, ".gltf");
    EXPECT_TRUE(as_text(text).starts_with("{\n"));
    expect_same_look(scene_of(text), scene_of(baked));
    EXPECT_TRUE(as_text(write(text, {}, ".glb")) == as_text(baked));
}

TEST_P(Layout, BecomesAPlainGlbThatLooksTheSame) {
    const Bytes plain = plain_glb(file, nullptr);
    expect_same_look(scene_of(plain), scene);
    expect_sound(plain);
    EXPECT_FALSE(Stored(plain).json.contains("extensionsUsed"));
}

std::vector<std::string> layout_names() {
    std::vector<std::string> names;
    for (const auto& entry : layouts()) {
        names.push_back(entry.first);
    }
    return names;
}

INSTANTIATE_TEST_SUITE_P(Gltf, Layout, testing::ValuesIn(layout_names()),
                         [](const auto& test) { return test.param; });

} // namespace
} // namespace leafwrap::test
