#include "samples.hpp"

namespace leafwrap::test::fbx {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::size_t corner_count = 7;

Builder mesh_with(const std::vector<Entry>& layers) {
    std::vector<Entry> records = square_and_triangle();
    records.insert(records.end(), layers.begin(), layers.end());
    Builder file;
    file.add_mesh(records);
    return file;
}

Doubles repeated(const Doubles& row) {
    Doubles rows;
    for (std::size_t corner = 0; corner < corner_count; ++corner) {
        rows.insert(rows.end(), row.begin(), row.end());
    }
    return rows;
}

Entry uv_element(int index, const std::string& name, const Doubles& uv) {
    return element("UV", index, "ByPolygonVertex",
                   {{"UV", {repeated(uv)}}, {"UVIndex", {Ints{0, 1, 2, 3, 4, 5, 6}}}}, name);
}

template <class T>
Array<T> everywhere(const T& value) {
    return Buffer<T>(corner_count, value);
}

void expect_written_as(const Builder& file, const MeshEdit& edit, Builder expected) {
    expected.set_stamp("1");
    EXPECT_EQ(without_spaces(written(*file.read(ascii), {edit})),
              without_spaces(expected.text(ascii)));
}

struct Mode {
    std::string mapping;
    /// The entry of each corner.
    Ints entries;
};
const std::array<Mode, 7> modes = {{{"ByPolygonVertex", {0, 1, 2, 3, 4, 5, 6}},
                                    {"ByVertice", {0, 1, 2, 3, 1, 4, 2}},
                                    {"ByVertex", {0, 1, 2, 3, 1, 4, 2}},
                                    {"ByControlPoint", {0, 1, 2, 3, 1, 4, 2}},
                                    {"ByPolygon", {0, 0, 0, 0, 1, 1, 1}},
                                    {"ByEdge", {0, 1, 2, 3, 4, 5, 1}},
                                    {"AllSame", {0, 0, 0, 0, 0, 0, 0}}}};

/// Every channel's first number is 0.1 more than its entry. Indexed rows are stored backwards.
Builder numbered(const Mode& mode, bool indexed) {
    const int count = std::ranges::max(mode.entries) + 1;
    const auto make = [&](const std::string& kind, const std::string& values,
                          const std::string& indices, const Doubles& rest) {
        Doubles rows;
        Ints order;
        for (int row = 0; row < count; ++row) {
            order.push_back(count - 1 - row);
            rows.push_back((indexed ? order.back() : row) + 0.1);
            rows.insert(rows.end(), rest.begin(), rest.end());
        }
        std::vector<Entry> arrays = {{values, {rows}}, {indices, {order}}};
        arrays.resize(indexed ? 2 : 1);
        return element(kind, 0, mode.mapping, arrays);
    };
    return mesh_with({make("Normal", "Normals", "NormalsIndex", {0, 1}),
                      make("Binormal", "Binormals", "BinormalsIndex", {-1, 0}),
                      make("Tangent", "Tangents", "TangentsIndex", {0, 0}),
                      make("Color", "Colors", "ColorIndex", {0, 0, 1}),
                      make("UV", "UV", "UVIndex", {0})});
}

template <class Check>
void for_every_mode(const Check& check) {
    for (const Mode& mode : modes) {
        for (const bool indexed : {false, true}) {
            for (const Style& style : all_styles) {
                SCOPED_TRACE(mode.mapping + (indexed ? ", indexed" : ""));
                check(mode, *numbered(mode, indexed).read(style));
            }
        }
    }
}

TEST(FbxLayers, EveryMappingAndReferenceModeIsRead) {
    for_every_mode([](const Mode& mode, const Document& document) {
        const Mesh& mesh = document.scene().meshes.at(0);
        for (std::size_t corner = 0; corner < corner_count; ++corner) {
            const auto first = static_cast<float>(mode.entries[corner] + 0.1);
            EXPECT_EQ(mesh.normals.values()[corner], Vec3(first, 0, 1));
            EXPECT_EQ(mesh.tangent_sets.at(0).values()[corner], Vec4(first, 0, 0, -1));
            EXPECT_EQ(mesh.color_sets.at(0).values()[corner], Vec4(first, 0, 0, 1));
            EXPECT_EQ(mesh.uv_sets.at(0).values()[corner], Vec2(first, 0));
        }
    });
}

TEST(FbxLayers, EveryModeIsWrittenAsTheEditsSay) {
    for_every_mode([](const Mode& mode, const Document& document) {
        const Mesh& mesh = document.scene().meshes.at(0);
        const auto on_triangle = [](const auto& stored, const auto& value) {
            Buffer<std::decay_t<decltype(value)>> values(stored.begin(), stored.end());
            std::fill(values.begin() + 4, values.end(), value);
            return values;
        };
        MeshEdit edit = keep_mesh(document.scene(), 0);
        edit.changed = {0, 0, 0, 0, 1, 1, 1};
        edit.normals = on_triangle(mesh.normals.values(), up());
        edit.tangent_sets.writes = {
            {.values = on_triangle(mesh.tangent_sets[0].values(), Vec4(0, 0, 1, 1))}};
        edit.uv_sets.writes = {{1, "packed", everywhere(Vec2(0.25, 0.75))}};
        edit.color_sets.writes = {{.values = everywhere(Vec4(0.5, 0.5, 0.5, 1))}};
        // An edge's value stays with the edge, which starts at another corner in a twin.
        edit.sides = Buffer<Side>(3, mode.mapping == "ByEdge" ? Side::keep : Side::twin);
        expect_alike(read_text(written(document, {edit}))->scene(),
                     apply(document.scene(), {{edit}, "1"}));
    });
}

TEST(FbxLayers, BarkBesideLeavesKeepsItsDoubles) {
    const double fine = 0.1234567890123456;
    const Builder file = mesh_with(
        {element("Normal", 0, "ByPolygon",
                 {{"Normals", {Doubles{fine, 0, 1, 0, 0, 1}}}, {"NormalsW", {Doubles{2, 3}}}})});
    MeshEdit edit = keep_mesh(file.read()->scene(), 0);
    edit.changed = {0, 0, 0, 0, 1, 1, 1};
    edit.normals = everywhere(up());
    const Doubles normals{fine, 0, 1, fine, 0, 1, fine, 0, 1, fine, 0,
                          1,    0, 1, 0,    0, 1, 0,    0, 1, 0};
    expect_written_as(file, edit,
                      mesh_with({element("Normal", 0, "ByPolygonVertex",
                                         {{"Normals", {normals}},
                                          {"NormalsW", {Doubles{2, 2, 2, 2, 3, 3, 3}}}})}));
}

TEST(FbxLayers, NewElementsAreListedInLayersAndDroppedWithoutATrace) {
    const Entry map1 = uv_element(0, "map1", {0, 0});
    const Builder file = mesh_with({map1, layer(0, {"UV"})});
    MeshEdit edit = keep_mesh(file.read()->scene(), 0);
    edit.normals = everywhere(Vec3(0, 0, 1));
    MeshEdit undo = edit;
    const std::string normals_alone = written(*file.read(), {edit});

    edit.tangent_sets.writes = {{.values = everywhere(Vec4(0, 1, 0, 1))}};
    edit.uv_sets.writes = {{1, "packed", everywhere(Vec2(0.25, 0.5))}};
    const auto directions = [](const std::string& kind, const Doubles& row, const char* name) {
        return element(kind, 0, "ByPolygonVertex", {{kind + 's', {repeated(row)}}}, name);
    };
    expect_written_as(
        file, edit,
        mesh_with({directions("Normal", {0, 0, 1}, ""), directions("Binormal", {-1, 0, 0}, "map1"),
                   directions("Tangent", {0, 1, 0}, "map1"), map1,
                   uv_element(1, "packed", {0.25, 0.5}),
                   layer(0, {"Normal", "Binormal", "Tangent", "UV"}), layer(1, {"UV"})}));

    edit.color_sets.writes = {{0, "shade", everywhere(Vec4(1, 1, 1, 0.5))}};
    const auto baked = read_text(written(*file.read(), {edit}));
    EXPECT_EQ(baked->scene().meshes[0].color_sets.at(0).name(), "shade");
    undo.tangent_sets.drop_from = undo.color_sets.drop_from = 0;
    undo.uv_sets.drop_from = 1;
    EXPECT_EQ(written(*baked, {undo}), normals_alone);
}

TEST(FbxLayers, ASetThatFillsAGapKeepsTheSeamsOfTheFirst) {
    const auto shared_uvs = [](int index, const std::string& name) {
        return element(
            "UV", index, "ByPolygonVertex",
            {{"UV", {Doubles{0.1, 0.2, 0.3, 0.4}}}, {"UVIndex", {Ints{0, 1, 1, 0, 1, 0, 1}}}},
            name);
    };
    const Builder file = mesh_with({shared_uvs(0, "map1"), layer(0, {"UV"})});
    const Scene scene = file.read()->scene();
    MeshEdit edit = keep_mesh(scene, 0);
    edit.uv_sets.writes = {{1, "gap", scene.meshes[0].uv_sets[0].values()}};
    expect_written_as(file, edit,
                      mesh_with({shared_uvs(0, "map1"), shared_uvs(1, "gap"), layer(0, {"UV"}),
                                 layer(1, {"UV"})}));
}

TEST(FbxLayers, ANewSetFollowsTheArtistsWhereLayersHaveAGap) {
    const Builder file = mesh_with({uv_element(0, "a", {0, 0}), uv_element(3, "b", {0, 0}),
                                    layer(0, {"UV"}), layer(3, {"UV"})});
    MeshEdit edit = keep_mesh(file.read()->scene(), 0);
    edit.uv_sets.writes = {{2, "packed", everywhere(Vec2(0, 0))}};
    EXPECT_THAT(written(*file.read(ascii), {edit}), HasSubstr("Layer: 4 {"));
}

TEST(FbxLayers, WithNoBinormalsTheSignComesFromTheUvs) {
    for (const float sign : {1.0F, -1.0F}) {
        const Builder file =
            mesh_with({element("Tangent", 0, "AllSame", {{"Tangents", {Doubles{1, 0, 0}}}}),
                       element("UV", 0, "ByVertice",
                               {{"UV", {Doubles{0, 0, 1, 0, 1, sign, 0, sign, 2, 0}}}})});
        EXPECT_THAT(file.read()->scene().meshes[0].tangent_sets.at(0).values(),
                    Each(Vec4(1, 0, 0, sign)));
    }
}

TEST(FbxLayers, PlaceholdersAreNoChannelsUntilTheyAreWritten) {
    const auto document =
        mesh_with({element("Normal", 0, "NoMappingInformation", {}),
                   element("Tangent", 0, "ByPolygonVertex", {{"Tangents", {Doubles{}}}})})
            .read();
    EXPECT_FALSE(document->scene().meshes[0].normals.present());
    EXPECT_TRUE(document->scene().meshes[0].tangent_sets.empty());
    MeshEdit edit = keep_mesh(document->scene(), 0);
    edit.normals = everywhere(up());
    edit.tangent_sets.writes = {{.values = everywhere(Vec4(1, 0, 0, -1))}};
    expect_alike(read_text(written(*document, {edit}))->scene(),
                 apply(document->scene(), {{edit}, "1"}));
}

TEST(FbxLayers, CornersThatMayaLeavesOutOfASetAreZero) {
    const Builder file = mesh_with(
        {element("UV", 0, "ByPolygon", {{"UV", {Doubles{1, 2}}}, {"UVIndex", {Ints{-1, 0}}}})});
    const Array<Vec2> uvs = file.read()->scene().meshes[0].uv_sets.at(0).values();
    EXPECT_THAT(uvs.slice(3, 2), ElementsAre(Vec2(0, 0), Vec2(1, 2)));
}

} // namespace
} // namespace leafwrap::test::fbx
