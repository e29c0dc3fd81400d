#include "samples.hpp"

namespace leafwrap::test::fbx {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

std::vector<std::string> material_names(const Scene& scene, std::size_t part) {
    const Mesh& mesh = scene.meshes[scene.parts.at(part).mesh];
    std::vector<std::string> names(mesh.triangles.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = scene.materials.at(scene.parts[part].materials.at(mesh.slot(i))).name;
    }
    return names;
}

/// laden_mesh's geometry, with a material of its own for the caller to fill.
Builder with_material(Id& material) {
    Builder file;
    const Id geometry = file.add_mesh(laden_mesh()[1].children);
    material = file.add("Material", "leaf", "", {{"Properties70"}});
    file.connect(material, geometry + 1);
    return file;
}

TEST(FbxScene, PolygonsAreTriangulatedAndLinesAreNot) {
    Builder file;
    const Id geometry = file.add_mesh(square_and_triangle());
    file[geometry]["PolygonVertexIndex"].values = {Ints{~0, 0, ~1, 0, 1, 4, 2, ~3}};
    const auto document = file.read();
    EXPECT_THAT(document->scene().meshes.at(0).triangles,
                ElementsAre(Triangle{3, 4, 5}, Triangle{3, 5, 6}, Triangle{3, 6, 7}));
    EXPECT_THAT(material_names(document->scene(), 0), ElementsAre("", "", ""));
}

TEST(FbxScene, EachInstanceHasItsOwnMaterials) {
    Builder file = laden_mesh();
    const Id instance = file.add_model("autumn");
    file.connect(1, instance);
    file.connect(file.add("Material", "birch", ""), instance);
    const auto document = file.read();
    EXPECT_EQ(document->scene().meshes.size(), 1);
    EXPECT_THAT(material_names(document->scene(), 0), ElementsAre("leaf", "leaf", "bark"));
    EXPECT_THAT(material_names(document->scene(), 1), ElementsAre("", "", "birch"));
    EXPECT_FALSE(document->scene().parts[1].can_copy);

    file[1]["LayerElementMaterial"]["Materials"].values = {Ints{-1, 9}};
    EXPECT_THAT(material_names(file.read()->scene(), 0), ElementsAre("bark", "bark", "bark"));
}

TEST(FbxScene, LodLevelsFollowTheOrderOfConnections) {
    for (const bool by_attribute : {false, true}) {
        Builder file;
        const Id far = file.add("Model", "far", "Mesh");
        const Id group = file.add_model("tree", 0, {}, by_attribute ? "Null" : "LodGroup");
        file.connect(file.add("NodeAttribute", "", by_attribute ? "LodGroup" : "Null"), group);
        file.add_model("leaves", file.add_model("near", group, {}, "Null"));
        file.connect(far, group);
        const std::vector<Node> nodes = file.read()->scene().nodes;
        const auto level = [&](std::size_t node) {
            return nodes.at(node).lod.value_or(Node::Lod{0, -1});
        };
        EXPECT_THAT((std::array{level(0).level, level(1).level, level(2).level, level(3).level}),
                    ElementsAre(1, -1, 0, -1));
        EXPECT_EQ(level(0).group, level(2).group);
        EXPECT_EQ(nodes[3].parent, 2);
    }
}

TEST(FbxScene, ACopyBelongsToOnePlacementAndIsCounted) {
    Builder file;
    const Id geometry = file.add_mesh(square_and_triangle());
    for (const double x : {1, 2}) {
        file.connect(geometry,
                     file.add_model("twig", 0, {property("Lcl Translation", Vec3d(x, 0, 0))}));
    }
    for (const Style& style : all_styles) {
        const auto document = file.read(style);
        std::vector<MeshEdit> edits(3, keep_mesh(document->scene(), 0));
        for (int part = 0; part < 3; ++part) {
            edits[part].normals = Buffer<Vec3>(7, Vec3::Unit(part));
            edits[part].copy_for_part = part > 0 ? std::optional<std::size_t>(part) : std::nullopt;
        }
        const std::string baked = written(*document, edits);
        expect_alike(read_text(baked)->scene(), apply(document->scene(), {edits, "1"}));
        if (style.syntax == Style::Syntax::ascii) {
            EXPECT_THAT(without_spaces(baked), HasSubstr("Count:6ObjectType:\"Geometry\"{Count:3"));
        }
    }
}

TEST(FbxScene, TexturesAreFoundAsEachProgramConnectsThem) {
    const std::array<std::array<std::string, 3>, 4> programs = {
        {{"DiffuseColor", "TransparentColor", "NormalMap"},
         {"DiffuseColor", "TransparencyFactor", "NormalMap"},
         {"Maya|baseColor", "Maya|opacity", "Maya|normalCamera"},
         {"3dsMax|main|base_color_map", "3dsMax|main|opacity_map", "3dsMax|main|norm_map"}}};
    for (const auto& driven : programs) {
        Id material = 0;
        Builder file = with_material(material);
        file.add_texture(material, driven[0], "maps\\leaf.png",
                         {property("Scaling", Vec3d(2, 3, 1))});
        file.add_texture(material, driven[1], "mask.png");
        file.add_texture(material, driven[2], "normal.png", {property("UVSet", {"pivots"s})});
        const Scene scene = file.read()->scene();
        const Material& read = scene.materials.at(0);
        EXPECT_EQ(read.alpha, Material::Alpha::mask);
        EXPECT_EQ(scene.images.at(read.color_image.value_or(9)).path, "maps/leaf.png");
        EXPECT_EQ(scene.images.at(read.opacity_image.value_or(9)).path, "mask.png");
        EXPECT_EQ(read.normal_uv_set, 1);
        EXPECT_EQ(read.uv_transform * Vec3(1, 1, 1), Vec2(2, 3));
    }
}

TEST(FbxScene, AMaterialWithNoTextureHasItsColourAndOpacity) {
    Id material = 0;
    Builder file = with_material(material);
    file[material]["Properties70"].children = {property("DiffuseColor", Vec3d(0.25, 0.5, 0)),
                                               property("TransparencyFactor", {0.25})};
    const Material read = file.read()->scene().materials.at(0);
    EXPECT_EQ(read.color, Vec4(0.25, 0.5, 0, 0.75));
    EXPECT_EQ(read.alpha, Material::Alpha::blend);
}

TEST(FbxScene, EmbeddedPicturesAreNoReferences) {
    for (const Style& style : {binary32, ascii}) {
        Id material = 0;
        Builder file = with_material(material);
        file.add_texture(material, "DiffuseColor", "leaf.png");
        const bool is_text = style.syntax == Style::Syntax::ascii;
        file[file.add_texture(material, "TransparentColor", "leaf.png")].add(
            {"Content", {Raw{is_text ? "cGl4" : "pix"}, Raw{is_text ? "ZWxz" : "els"}}});
        const auto document = file.read(style);
        ASSERT_EQ(document->scene().images.size(), 1);
        EXPECT_EQ(as_text(document->scene().images[0].embedded), "pixels");
        EXPECT_TRUE(document->references().empty());
    }
}

TEST(FbxScene, ARebasedPathKeepsItsSlashes) {
    const auto with_path = [](const std::string& path) {
        Id material = 0;
        Builder file = with_material(material);
        file.add_texture(material, "DiffuseColor", path);
        return file;
    };
    for (const Style& style : all_styles) {
        const auto document = with_path("..\\leaf.png").read(style);
        EXPECT_THAT(document->references(), ElementsAre(Field(&Reference::path, "../leaf.png")));
        const Written moved = document->write({}, {.rebased = {{"../leaf.png", "../in/leaf.png"}}});
        EXPECT_EQ(as_text(flatten(moved.content)), with_path("..\\in\\leaf.png").text(style));
    }
}

} // namespace
} // namespace leafwrap::test::fbx
