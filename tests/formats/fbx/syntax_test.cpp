#include "samples.hpp"

#include <sstream>

namespace leafwrap::test::fbx {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string with_stamp(const Document& document, const std::string& stamp) {
    return std::string(as_text(flatten(document.write({.stamp = stamp}, {}).content)));
}

TEST(FbxSyntax, EverySyntaxGivesTheSameScene) {
    const Builder file = laden_mesh();
    const auto first = file.read();
    EXPECT_EQ(first->scene().meshes.at(0).triangles.size(), 3);
    for (const Style& style : all_styles) {
        const auto other = file.read(style);
        expect_alike(other->scene(), first->scene());
        EXPECT_EQ(other->scene().nodes.at(0).name, "leaves");
    }
}

TEST(FbxSyntax, NoEditsGiveTheSameBytes) {
    for (const Style& style : all_styles) {
        const std::string file = laden_mesh().text(style);
        EXPECT_EQ(with_stamp(*read_text(file), ""), file);
    }
}

TEST(FbxSyntax, AStampMovesOffsetsAndTheFooterAndNothingElse) {
    for (const Style& style : all_styles) {
        const auto document = laden_mesh().read(style);
        for (std::string stamp = "1"; stamp.size() <= 16; stamp += '1') {
            Builder expected = laden_mesh();
            expected.set_stamp(stamp);
            EXPECT_EQ(with_stamp(*document, stamp), expected.text(style));
        }
    }
}

TEST(FbxSyntax, AStampIsReadBackAndReplaced) {
    const std::string json = R"({"version":1,"meshes":[{"part":0}],"words":"a; b: *3"})";
    for (const Style& style : all_styles) {
        const auto original = laden_mesh().read(style);
        const auto stamped = read_text(with_stamp(*original, json));
        EXPECT_EQ(stamped->scene().stamp, json);
        EXPECT_EQ(with_stamp(*stamped, "2"), with_stamp(*original, "2"));
    }
}

/// three.js takes a brace for the start of a record, and the FBX SDK loses its place in a long
/// line.
TEST(FbxSyntax, AnAsciiStampHasNoBraceAndNoLongLine) {
    std::string json;
    for (int mesh = 0; mesh < 3000; ++mesh) {
        json += fmt::format(R"({{"part":{}}},)", mesh);
    }
    const auto original = laden_mesh().read(ascii);
    const std::string file = with_stamp(*original, json);
    std::istringstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        EXPECT_LT(line.size(), 5000);
        EXPECT_THAT(line, Not(AllOf(HasSubstr("leafwrap"), HasSubstr("{"))));
    }
    const auto stamped = read_text(file);
    EXPECT_EQ(stamped->scene().stamp, json);
    EXPECT_EQ(with_stamp(*stamped, "2"), with_stamp(*original, "2"));
}

TEST(FbxSyntax, AFileWithNoSettingsOrFooterHoldsAStamp) {
    Builder bare = laden_mesh();
    bare.settings.name = "Other";
    std::string file = bare.text();
    file.resize(file.find("\xFA\xFA\xFA"));
    EXPECT_EQ(read_text(with_stamp(*read_text(file), "{}"))->scene().stamp, "{}");
}

TEST(FbxSyntax, AsciiIsReadAndKeptAsPeopleSaveIt) {
    const std::string start = "\xEF\xBB\xBF; a comment: with { a brace\r\n"
                              "GlobalSettings:{Properties70:{ P:\"UpAxis\",\"\",\"\",\"\",1";
    const std::string rest = R"( } }
Objects:  {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *9 { a: 0,0,0, ; the origin }
+1.5,-0,0,
0,2e+000,0 } PolygonVertexIndex: *3 {a:0,1,-3}
        LayerElementUV: 0 { MappingInformationType: "AllSame" UV: *2 { a: -1.#IND,1 } }
    }
    Model: 2, "Model::樹:&quot;a&quot;;{", "Mesh" { Shading: T }
}
Connections: { C: "OO",1,2 } ; no line break at the end)";
    const auto document = read_text(start + rest);
    const Mesh& mesh = document->scene().meshes.at(0);
    EXPECT_THAT(mesh.positions, ElementsAre(Vec3(0, 0, 0), Vec3(1.5, 0, 0), Vec3(0, 2, 0)));
    EXPECT_TRUE(std::isnan(mesh.uv_sets.at(0).values()[0].x()));
    EXPECT_EQ(document->scene().nodes.at(0).name, "樹:\"a\";{");
    EXPECT_EQ(written(*document, {}),
              start + "\r\n\t\tP: \"leafwrap\", \"KString\", \"\", \"U\", \"1\"" + rest);
}

TEST(FbxSyntax, NewAsciiLinesAreShortAndEndAsTheFilesDo) {
    std::string from_windows;
    for (const char c : crown(40).text(ascii)) {
        from_windows += c == '\n' ? "\r\n" : std::string(1, c);
    }
    const auto document = read_text(from_windows);
    MeshEdit edit = keep_mesh(document->scene(), 0);
    edit.normals = Buffer<Vec3>(edit.vertex_count(), Vec3(-1, -2, -3).normalized());
    const std::string file = written(*document, {edit});
    EXPECT_EQ(std::ranges::count(file, '\r'), std::ranges::count(file, '\n'));
    const std::size_t start = file.find("a:", file.find("Normals:"));
    EXPECT_LT(file.find('\n', start) - start, 2000);
    EXPECT_EQ(read_text(file)->scene().meshes[0].normals.values()[159], edit.normals[159]);
}

TEST(FbxSyntax, RepairAddsTheNullRecordsThatBlenderNeeds) {
    const Builder file = laden_mesh();
    const Bytes unclosed = to_bytes(file.text({.closes = false}));
    EXPECT_EQ(as_text(repair_fbx(unclosed)), file.text());
    EXPECT_EQ(as_text(repair_fbx(to_bytes(file.text(ascii)))), file.text(ascii));
}

TEST(FbxSyntax, RepairGivesBlendShapesTheClassesAndPointsThatBlenderExpects) {
    Builder sound;
    const Id shape = sound.add("Geometry", "smile", "Shape",
                               {{"Indexes", {Ints{0}}}, {"Vertices", {Doubles(3)}}});
    const Id deformer = sound.add("Deformer", "face", "BlendShape", {{"Version", {100}}});
    Builder from_assimp = sound;
    from_assimp[shape].values[1] = ObjectName{"smile", "Blendshape"};
    from_assimp[shape].children = {{"Indexes", {Ints{}}}, {"Vertices", {Doubles{}}}};
    from_assimp[deformer].values[1] = ObjectName{"face", "Blendshapes"};
    EXPECT_EQ(as_text(repair_fbx(to_bytes(from_assimp.text()))), sound.text());
}

} // namespace
} // namespace leafwrap::test::fbx
