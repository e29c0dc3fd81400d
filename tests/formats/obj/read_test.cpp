#include "formats/obj/samples.hpp"
#include "support/failure.hpp"
#include "support/shapes.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

std::vector<std::string> labels(const Scene& scene) {
    std::vector<std::string> found;
    found.reserve(scene.parts.size());
    for (const Part& part : scene.parts) {
        found.push_back(scene.nodes[part.node].name + "|" +
                        scene.materials[part.materials[0]].name);
    }
    return found;
}

std::vector<std::string> paths(const Document& document) {
    std::vector<std::string> found;
    for (const Reference& reference : document.references()) {
        found.push_back(reference.path);
    }
    return found;
}

TEST(ObjRead, GivesAMeshForEachObjectAndMaterial) {
    const Scene scene = open_obj(plain_obj)->scene();
    EXPECT_THAT(labels(scene), ElementsAre("Tree|Bark", "Tree|Leaves", "Bush|Twigs"));
    EXPECT_THAT(scene.meshes[1].triangles, ElementsAre(Triangle{0, 1, 2}, Triangle{0, 2, 3}));
    const Mesh& twigs = scene.meshes[2];
    EXPECT_EQ(twigs.positions[1], Vec3(2, 0, 1.5F));
    EXPECT_EQ(twigs.normals.values()[2], Vec3(0, 1, 0));
    EXPECT_EQ(twigs.normals.values()[3], Vec3(0, 0, 1));
    EXPECT_EQ(twigs.uv_sets.at(0).values()[2], Vec2(1, 1));
}

TEST(ObjRead, EveryWayOfSavingGivesTheSameScene) {
    const Scene plain = open_obj(plain_obj)->scene();
    for (const auto& [name, text] : saved_objs()) {
        const auto document = open_obj(text);
        EXPECT_EQ(drawn(document->scene()), drawn(plain)) << name;
        EXPECT_EQ(labels(document->scene()), labels(plain)) << name;
        EXPECT_THAT(paths(*document), ElementsAre("tree.mtl")) << name;
    }
}

TEST(ObjRead, AGroupIsAChildOfItsObjectAndMayResume) {
    const std::string face = "f 1 2 3\n";
    const Scene scene = open_obj(square + "o Oak_LOD1\ng crown\nusemtl Material #25\n" + face +
                                 "g 幹\n" + face + "g crown\n" + face)
                            ->scene();
    EXPECT_THAT(labels(scene), ElementsAre("crown|Material #25", "幹|Material #25"));
    EXPECT_EQ(scene.meshes[0].triangles.size(), 2U);
    EXPECT_EQ(scene.nodes[scene.parts[0].node].parent, 0U);
    EXPECT_EQ(scene.nodes[0].name, "Oak_LOD1");
}

TEST(ObjRead, ChannelsAreAbsentUnlessTheFileHasThem) {
    const Mesh bare = open_obj(square + "f 1 2 3\n")->scene().meshes[0];
    EXPECT_FALSE(bare.normals.present());
    EXPECT_TRUE(bare.uv_sets.empty());
    EXPECT_TRUE(bare.color_sets.empty());
    const Mesh colored = open_obj(square + "v 2 2 2 0.5 0.25 0\nf 1 2 5\n")->scene().meshes[0];
    EXPECT_THAT(colored.color_sets.at(0).values(),
                ElementsAre(Vec4::Ones(), Vec4::Ones(), Vec4(0.5F, 0.25F, 0, 1)));
}

TEST(ObjRead, AConcaveFaceIsNotFilledIn) {
    const Mesh dart =
        open_obj("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4\n")->scene().meshes[0];
    for (const auto& [a, b, c] : dart.triangles) {
        const Vec3& origin = dart.positions[a];
        EXPECT_GT((dart.positions[b] - origin).cross(dart.positions[c] - origin).z(), 0);
    }
}

TEST(ObjRead, MaterialsComeFromTheMtl) {
    const auto document = open_obj(plain_obj, "\xEF\xBB\xBFnewmtl Bark\r\n\tKd 0.5 0.25 0\r\n"
                                              "map_Bump -bm 1.0 bark normal.png\r\n"
                                              "newmtl Leaves\r\nKd 0 0 0\r\n"
                                              "map_Kd -s 2 3 1 maps\\leaf.png\r\nmap_d mask.png");
    const Scene& scene = document->scene();
    EXPECT_EQ(scene.materials[0].color, Vec4(0.5F, 0.25F, 0, 1));
    EXPECT_EQ(scene.materials[0].normal_uv_set, 0U);
    const Material& leaves = scene.materials[1];
    EXPECT_EQ(leaves.alpha, Material::Alpha::mask);
    EXPECT_EQ(leaves.color, Vec4::Ones());
    EXPECT_EQ(leaves.uv_transform(1, 1), 3);
    EXPECT_EQ(scene.images.at(leaves.color_image.value_or(9)).path, "maps/leaf.png");
    EXPECT_EQ(scene.images.at(leaves.opacity_image.value_or(9)).path, "mask.png");
    EXPECT_THAT(paths(*document),
                ElementsAre("tree.mtl", "bark normal.png", "maps/leaf.png", "mask.png"));
}

TEST(ObjRead, LibraryNamesMayHoldSpaces) {
    const auto document = open_obj("mtllib old oak (2).MTL \"b#1.mtl\" maps\\c.mtl\n" + square);
    EXPECT_THAT(paths(*document), ElementsAre("old oak (2).MTL", "b#1.mtl", "maps/c.mtl"));
}

TEST(ObjRead, BadInputNamesItsLineAndCause) {
    const std::map<std::string, std::string> causes = {
        {square + "f 1 2 5\n", "line 5 ('f 1 2 5') has an index out of range"},
        {square + "f 1 2 -5\n", "index out of range"},
        {square + "f 1 2 0\n", "index out of range"},
        {square + "f 1 2 4294967299\n", "index out of range"},
        {square + "f 1//1 2//1 3//1\n", "index out of range"},
        {square + "f 1 2 x\n", "is not v, v/vt"},
        {square + "vn 0 0 1\nf 1//1 2//1 3/", "cut short"},
        {square + "v 1 2", "three finite numbers"},
        {"v 0 0 0\r\nv nan 0 0\r\n", "line 2"},
        {"v 1e99 0 0\n", "three finite numbers"},
        {"v 0,5 0 0\n", "decimal points"},
        {std::string("\xFF\xFEv\0 \0", 6), "UTF-16"},
        {"<html>Not found</html>\n", "no Wavefront OBJ"}};
    for (const auto& entry : causes) {
        EXPECT_THAT(failure_of([&] { open_obj(entry.first); }), HasSubstr(entry.second));
    }
}

TEST(ObjCreate, PlacesPartsAndKeepsThemFacingOutward) {
    Scene scene;
    add_part(scene, "proxy", trunk(), Transform(Eigen::Scaling(-2.0, 1.0, 1.0)));
    const Mesh mesh = open_obj(std::string(as_text(create_obj(scene))))->scene().meshes.at(0);
    ASSERT_EQ(mesh.triangles.size(), scene.meshes[0].triangles.size());
    const Array<Vec3> normals = mesh.normals.values();
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec3& origin = mesh.positions[a];
        EXPECT_GT((mesh.positions[b] - origin).cross(mesh.positions[c] - origin).dot(normals[a]),
                  0);
        EXPECT_GT(normals[a].dot(origin), 0);
    }
}

} // namespace
} // namespace leafwrap::test
