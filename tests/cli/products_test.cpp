#include "fixture.hpp"

#include "leafwrap/formats/open.hpp"

namespace leafwrap::test {
namespace {

using Products = Cli;

TEST_F(Products, TheReportTellsOfSuccessAndFailure) {
    scratch.write("art/bad.glb", "");
    scratch.write("art/oak.glb", tree_glb());
    EXPECT_EQ(leafwrap({"bake", "art", "-o", "out", "--report", "logs/r.json"}).status, 1);
    const Json report = read_json("logs/r.json");
    EXPECT_EQ(report["version"], 1);
    EXPECT_EQ(report["exit"], 1);
    EXPECT_EQ(report["counts"]["failed"], 1);
    EXPECT_EQ(report["assets"][0]["errors"][0], "art/bad.glb: is empty; export it again");
    const Json& oak = report["assets"][1];
    EXPECT_EQ(oak["files"][0]["output"], "out/oak.glb");
    EXPECT_EQ(oak["files"][0]["triangles_added"], 300);
    EXPECT_EQ(oak["plants"][0]["lod_triangles"], Json({300}));
    EXPECT_GT(oak["plants"][0]["seam"], 0);
}

TEST_F(Products, TheDepfileNamesAllThatWasReadEvenWhenNothingWasBaked) {
    write_gltf("my art/oak_LOD0.gltf", "leaf.png");
    write_gltf("my art/oak_LOD1.gltf", "missing.png");
    scratch.write("my art/leaf.png", "picture");
    scratch.write("my art/leafwrap.toml", "");
    const Words bake{"bake", "my art", "-o", "$out#", "--depfile", "deps/oak.d"};
    ASSERT_THAT(leafwrap(bake), Succeeds());
    std::string expected = R"($$out\#/oak_LOD0.gltf $$out\#/oak_LOD1.gltf:)";
    for (const char* name : {"leaf.png", "leafwrap.toml", "oak_LOD0.bin", "oak_LOD0.gltf",
                             "oak_LOD1.bin", "oak_LOD1.gltf"}) {
        expected += fmt::format(" \\\n  {}/my\\ art/{}", utf8(scratch.path()), name);
    }
    EXPECT_EQ(scratch.read("deps/oak.d"), expected + '\n');
    ASSERT_THAT(leafwrap(bake), Ends(0, "unchanged"));
    EXPECT_EQ(scratch.read("deps/oak.d"), expected + '\n');
}

TEST_F(Products, TheExportedProxySurroundsTheCrownAndServesAsAProxy) {
    scratch.write("oak.glb", tree_glb());
    for (const std::string extension : {".glb", ".obj"}) {
        const std::string name = "hull" + extension;
        ASSERT_THAT(leafwrap({"bake", "oak.glb", "-o", "a.glb", "--proxy", "shell",
                              "--export-proxy", name}),
                    Succeeds());
        const auto proxy = open_document(to_bytes(scratch.read(name)), extension,
                                         [](const std::string&) { return std::nullopt; });
        const Mesh& mesh = proxy->scene().meshes.at(0);
        Box bounds;
        for (const Vec3& position : mesh.positions) {
            bounds.extend(position);
        }
        EXPECT_TRUE(mesh.normals.present() && bounds.contains(Vec3(0, 5, 0)));
        EXPECT_THAT(leafwrap({"bake", "oak.glb", "-o", "b.glb", "--proxy", name}), Succeeds());
    }
}

TEST_F(Products, InspectTellsRolesNormalsAndChannels) {
    scratch.write("oak.glb", tree_glb());
    ASSERT_THAT(leafwrap({"bake", "oak.glb", "-o", "baked.glb", "--pack", "smooth"}), Succeeds());
    const Json assets =
        Json::parse(leafwrap({"inspect", "oak.glb", "baked.glb", "--json"}).out)["assets"];
    const Json& parts = assets[0]["files"][0]["parts"];
    EXPECT_EQ(assets[0]["plants"].size(), 1);
    EXPECT_EQ(parts[0]["findings"][0]["role"], "wood");
    EXPECT_EQ(parts[1]["findings"][0]["role"], "foliage");
    EXPECT_EQ(parts[1]["normals"], "plain");
    EXPECT_EQ(assets[1]["files"][0]["parts"][1]["normals"], "baked");
    EXPECT_THAT(leafwrap({"inspect", "baked.glb"}).out,
                testing::ContainsRegex(R"(foliage +300 +baked .*uv2 \(smooth\))"));
    EXPECT_THAT(leafwrap({"inspect", "missing.glb", "oak.glb"}), Ends(1, "missing.glb"));
}

TEST_F(Products, PreviewsChangeNoAsset) {
    write_gltf("art/oak.gltf", "leaf.png");
    scratch.write("art/leaf.png", "picture");
    scratch.write("art/pole.glb", pole_glb());
    const auto before = scratch.files("art");
    ASSERT_THAT(leafwrap({"preview", "art/oak.gltf", "-o", "see/oak.html", "--exclude", "it's"}),
                Succeeds());
    EXPECT_THAT(scratch.read("see/oak.html"),
                HasSubstr("leafwrap bake oak.gltf -o baked --exclude"));
    EXPECT_THAT(leafwrap({"preview", "art/pole.glb", "-o", "see/pole.html"}),
                Ends(0, "leafwrap outline"));
    EXPECT_THAT(leafwrap({"preview", "art", "-o", "see/all.png"}),
                Ends(0, "1 shown, 1 left alone"));
    EXPECT_THAT(leafwrap({"preview", "art", "-o", "see/all.html"}), Ends(2, "one asset"));
    EXPECT_THAT(leafwrap({"preview", "art/oak.gltf", "-o", "art/leaf.png"}),
                Ends(2, "part of the input"));
    EXPECT_THAT(leafwrap({"bake", "art", "-o", "out", "--preview", "see"}), Succeeds());
    EXPECT_THAT(names_in("see"), ElementsAre("all.png", "oak.gltf.png", "oak.html", "pole.html"));
    EXPECT_THAT(scratch.read("see/oak.gltf.png"), testing::StartsWith("\x89PNG"));
    EXPECT_TRUE(scratch.files("art") == before);
}

TEST_F(Products, ConversionIsAskedForVerifiedAndSaysWhatItDrops) {
    scratch.write("art/oak.glb", tree_glb());
    const Json report = report_of({"bake", "art", "-o", "out", "--format", "obj", "--verify"});
    EXPECT_EQ(report["exit"], 0) << report;
    EXPECT_THAT(names_in("out"), ElementsAre("oak.mtl", "oak.obj"));
    EXPECT_THAT(report["assets"][0]["notes"].dump(), HasSubstr("Assimp"));
    EXPECT_THAT(leafwrap({"check", "art", "-o", "out", "--format", "obj"}), Succeeds());
}

} // namespace
} // namespace leafwrap::test
