#include "formats/assimp/models.hpp"
#include "leafwrap/formats/gltf/gltf.hpp"
#include "support/crowns.hpp"
#include "support/failure.hpp"
#include "support/program.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {
namespace {

using testing::HasSubstr;
using testing::Not;

void expect_same_surface(const Scene& found, const Scene& expected, bool with_channels) {
    const std::vector<Corner> corners = corners_of(found);
    const std::vector<Corner> originals = corners_of(expected);
    ASSERT_EQ(corners.size(), originals.size());
    for (const Corner& original : originals) {
        const Corner& corner = nearest(corners, original);
        ASSERT_THAT(corner.position, IsNear(original.position, 1e-3F));
        ASSERT_THAT(corner.facing, IsNear(original.facing, 1e-2F));
        ASSERT_THAT(corner.normal, IsNear(original.normal, 1e-3F));
        ASSERT_THAT(corner.uvs[0], IsNear(original.uvs[0], 1e-3F));
        if (with_channels) {
            ASSERT_THAT(corner.tangent, IsNear(original.tangent, 1e-3F));
            ASSERT_THAT(corner.uvs[1], IsNear(original.uvs[1], 1e-3F));
            ASSERT_THAT(corner.color, IsNear(original.color, 1e-3F));
        }
    }
}

class Convert : public testing::Test {
protected:
    Scratch scratch;
    Scene tree = placed_tree();

    void SetUp() override { scratch.write("tree.glb", as_text(create_glb(tree))); }

    Scene converted(const std::string& from, const std::string& to) {
        save(scratch, to, *convert(scratch, from, to.substr(to.rfind('.'))));
        return load(scratch, to);
    }
};

TEST_F(Convert, FacesOfOneOrTwoCornersAreNoTriangles) {
    scratch.write("wire.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 1\nf 1 2 3\nf 1 4\nf 2 4 3\nf 2\n");
    for (const char* name : {"wire.glb", "wire.fbx", "wire.ply"}) {
        EXPECT_EQ(corners_of(converted("wire.obj", name)).size(), 6) << name;
    }
}

TEST_F(Convert, GltfAndFbxKeepSizeTangentsWindAndColors) {
    expect_same_surface(converted("tree.glb", "a.fbx"), tree, true);
    expect_same_surface(converted("a.fbx", "b.fbx"), tree, true);
    expect_same_surface(converted("b.fbx", "c.gltf"), tree, true);
    expect_same_surface(converted("c.gltf", "d.glb"), tree, true);
}

TEST_F(Convert, OtherFormatsKeepSizeWindingAndNormals) {
    for (const std::string name : {"a.obj", "a.dae", "a.ply", "a.x", "a.assbin"}) {
        SCOPED_TRACE(name);
        expect_same_surface(converted("tree.glb", name), tree, false);
    }
    expect_same_surface(converted("a.obj", "b.fbx"), tree, false);
}

TEST_F(Convert, QuarterTurnsAndShearsSurviveFbx) {
    const double quarter = std::numbers::pi / 2;
    for (const double tilt : {0.0, 0.3, quarter}) {
        for (const double turn : {quarter, -quarter, quarter - 1e-4}) {
            tree.parts[1].to_scene = Eigen::AngleAxisd(turn, Vec3d::UnitY()) *
                                     Eigen::AngleAxisd(tilt, Vec3d::UnitX()) *
                                     Eigen::Scaling(0.7, 1.3, 1.1);
            tree.parts[0].to_scene.linear()(0, 1) = tilt;
            SetUp();
            expect_same_surface(converted("tree.glb", "a.fbx"), tree, false);
        }
    }
}

TEST_F(Convert, VerticesThatDifferOnlyInWindStayApart) {
    Mesh twice{.positions = {Vec3(0, 0, 0), Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 0)},
               .triangles = {{0, 1, 2}, {3, 2, 1}}};
    twice.color_sets.emplace_back(
        Array<Vec4>{{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}});
    tree = {.format = tree.format};
    add_part(tree, "card", twice);
    SetUp();
    expect_same_surface(converted("tree.glb", "a.glb"), tree, true);
}

TEST_F(Convert, ColladaGetsItsUnitsAxesNamesAndCutOut) {
    scratch.write("fern.DAE", collada_card("maps/old%20frond.png"));
    for (const std::string extension : {".glb", ".fbx", ".obj"}) {
        const auto document = convert(scratch, "fern.DAE", extension);
        const Scene& scene = document->scene();
        Box box;
        for (const Corner& corner : corners_of(scene)) {
            box.extend(corner.position);
        }
        EXPECT_THAT(box.max(), IsNear(Vec3(1, 2, 0), 1e-5F)) << extension;
        EXPECT_EQ(scene.nodes[scene.parts.at(0).node].name, "Fern_LOD0") << extension;
        const Material& material = scene.materials[scene.parts[0].materials[0]];
        EXPECT_EQ(material.name, "Frond") << extension;
        EXPECT_NE(material.alpha, Material::Alpha::opaque) << extension;
        EXPECT_FALSE(scene.meshes[0].normals.present()) << extension;
        ASSERT_EQ(document->references().size(), 1U) << extension;
        EXPECT_EQ(document->references()[0].path, "maps/old frond.png");
    }
}

TEST_F(Convert, AnObjNamesItsNewMtlWithRebasedTextures) {
    scratch.write("fern.dae", collada_card("frond.png"));
    const Written written = convert(scratch, "fern.dae", ".obj")
                                ->write({}, {".obj", {{"frond.png", "../in/frond.png"}}});
    EXPECT_EQ(written.buffer_name, "converted.mtl");
    EXPECT_THAT(std::string(as_text(flatten(written.content))),
                HasSubstr("mtllib converted.mtl\n"));
    EXPECT_THAT(std::string(as_text(flatten(written.buffer))),
                HasSubstr("map_Kd ../in/frond.png\n"));
}

TEST_F(Convert, EachPlyRowHoldsWhatItsHeaderDeclares) {
    converted("tree.glb", "a.ply");
    EXPECT_THAT(scratch.read("a.ply"),
                HasSubstr("float nz\nproperty float s\nproperty float t\nproperty uchar red\n"));
    const Scene scene = load(scratch, "a.ply");
    EXPECT_EQ(nearest(corners_of(scene), corners_of(tree).front()).color, Vec4::Ones());
}

TEST_F(Convert, NamesInAnOldCodePageBecomeUtf8) {
    scratch.write("a.obj", "o Bl\xE4tter\nusemtl 葉\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const Scene scene = converted("a.obj", "a.glb");
    EXPECT_EQ(scene.nodes[scene.parts.at(0).node].name, "Blätter");
    EXPECT_EQ(scene.materials[scene.parts[0].materials[0]].name, "葉");
}

TEST_F(Convert, AnObjKeepsTheLodOfAParent) {
    tree.nodes.push_back({.name = "Oak_LOD1"});
    tree.nodes[0].parent = tree.nodes.size() - 1;
    SetUp();
    converted("tree.glb", "a.obj");
    EXPECT_THAT(scratch.read("a.obj"), HasSubstr("g bark_Oak_LOD1\n"));
}

TEST_F(Convert, NoOutputHoldsTheTimeOfDay) {
    for (const std::string name : {"a.fbx", "a.dae", "a.assbin", "a.assxml"}) {
        save(scratch, name, *convert(scratch, "tree.glb", name.substr(1)));
        EXPECT_THAT(scratch.read(name), HasSubstr(name == "a.fbx" ? "YearI\xB2\x07" : "1970"));
    }
    EXPECT_THAT(scratch.read("a.dae"), HasSubstr("<modified>1970-01-01T00:00:00<"));
    EXPECT_THAT(scratch.read("a.assxml"), HasSubstr("Thu Jan  1 00:00:00 1970\n"));
}

TEST_F(Convert, RefusesFormatsWithoutNormals) {
    EXPECT_TRUE(assimp_writes(".stl"));
    EXPECT_THAT(assimp_targets(), Not(HasSubstr("stl")));
    EXPECT_THAT(failure_of([&] { convert(scratch, "tree.glb", ".stl"); }),
                HasSubstr("cannot hold the baked normals"));
}

TEST_F(Convert, TheProgramBakesVerifiesAndSaysWhatIsDropped) {
    for (const std::string name : {"a.fbx", "a.obj", "a.dae", "a.glb"}) {
        const Outcome outcome =
            run(scratch, {"bake", "tree.glb", "-o", name, "--verify", "--writer", "assimp",
                          "--foliage", "leaves", "--backfaces", "keep", "--proxy", "sphere"});
        ASSERT_EQ(outcome.status, 0) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr("verified: Assimp reads all"));
        EXPECT_THAT(outcome.err, HasSubstr(conversion_losses(name.substr(1))));
    }
    const Scene baked = load(scratch, "a.glb");
    expect_same_surface(load(scratch, "a.fbx"), baked, true);
    expect_same_surface(load(scratch, "a.obj"), baked, false);
    expect_same_surface(load(scratch, "a.dae"), baked, false);
}

} // namespace
} // namespace leafwrap::test
