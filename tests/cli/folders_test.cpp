#include "fixture.hpp"

namespace leafwrap::test {
namespace {

using Folders = Cli;

TEST_F(Folders, AreMirroredInOrderAndOneBadAssetStopsNoOther) {
    scratch.write("art/trees/oak.glb", tree_glb());
    scratch.write("art/trees/oak.glb.meta", "guid: 1");
    scratch.write("art/trees/oak.glb.import", "[remap]");
    scratch.write("art/broken.glb", "glTF");
    scratch.write("art/pole.glb", pole_glb());
    scratch.write("art/scan.ply", "ply\n");
    scratch.write("art/.git/oak.glb", tree_glb());
    scratch.write("art/readme.txt", "hello");
    EXPECT_THAT(statuses({"bake", "art", "-o", "out"}),
                ElementsAre("failed", "copied", "copied", "baked"));
    EXPECT_THAT(names_in("out"), ElementsAre("pole.glb", "scan.ply", "trees/oak.glb"));
    EXPECT_EQ(scratch.read("out/pole.glb"), pole_glb());
    EXPECT_THAT(leafwrap({"bake", "art", "-o", "few", "--only-baked"}),
                Ends(1, "art/broken.glb: "));
    EXPECT_THAT(names_in("few"), ElementsAre("trees/oak.glb"));
}

TEST_F(Folders, TwoRunsGiveTheSameBytesWithTheirCaches) {
    for (int seed = 0; seed < 6; ++seed) {
        write_gltf(fmt::format("art/{}.gltf", seed), "leaf.png", seed);
    }
    scratch.write("art/leaf.png", "picture");
    ASSERT_THAT(leafwrap({"bake", "art", "-o", "one", "-j", "1"}), Succeeds());
    ASSERT_THAT(leafwrap({"bake", "art", "-o", "two", "-j", "4"}), Succeeds());
    EXPECT_TRUE(scratch.files("one") == scratch.files("two"));
}

TEST_F(Folders, AnOutputInsideTheInputIsNotReadBack) {
    scratch.write("art/oak.glb", tree_glb());
    EXPECT_THAT(statuses({"bake", "art", "-o", "art/baked"}), ElementsAre("baked"));
    EXPECT_THAT(statuses({"bake", "art", "-o", "art/baked"}), ElementsAre("unchanged"));
}

TEST_F(Folders, CollisionsAreRefusedBeforeAnythingIsWritten) {
    scratch.write("a/elm.glb", tree_glb());
    scratch.write("a/oak.glb", tree_glb());
    scratch.write("b/oak.glb", tree_glb(2));
    fs::create_directory_symlink("a", scratch / "alias");
    EXPECT_THAT(leafwrap({"bake", "a", "b", "-o", "out"}),
                Ends(2, "for both a/oak.glb and b/oak.glb"));
    EXPECT_THAT(leafwrap({"bake", "a", "-o", "alias"}), Ends(2, "both an input and an output"));
    EXPECT_THAT(leafwrap({"bake", "a", "-o", "out", "--export-proxy", "p.obj"}),
                Ends(2, "for both"));
    EXPECT_FALSE(scratch.has("out"));
}

TEST_F(Folders, LinkLoopsEndAndLinksOutAreFollowedOnlyOnRequest) {
    scratch.write("art/oak.glb", tree_glb());
    scratch.write("art/.env", "secret");
    scratch.write("private/elm.glb", tree_glb());
    fs::create_directory_symlink(".", scratch / "art/self");
    fs::create_directory_symlink("..", scratch / "art/up");
    fs::create_directory_symlink("../private", scratch / "art/more");
    fs::create_directory_symlink("../art", scratch / "private/back");
    EXPECT_THAT(leafwrap({"bake", "art", "-o", "all", "--follow-links"}), Succeeds());
    EXPECT_THAT(names_in("all"), ElementsAre("more/elm.glb", "oak.glb"));
    fs::create_symlink(".env", scratch / "art/env.ply");
    EXPECT_THAT(leafwrap({"bake", "art", "-o", "out"}), Ends(0, "--follow-links"));
    EXPECT_THAT(names_in("out"), ElementsAre("oak.glb"));
}

TEST_F(Folders, NamingOneLodBakesItsSiblingsUnlessTheOutputIsAFile) {
    scratch.write("art/Oak_LOD0.glb", tree_glb(1));
    scratch.write("art/Oak_LOD1.glb", tree_glb(2));
    scratch.write("alone/Oak_LOD1.glb", tree_glb(2));
    EXPECT_THAT(statuses({"bake", "art/Oak_LOD1.glb", "art/Oak_LOD0.glb", "-o", "out"}),
                ElementsAre("baked"));
    EXPECT_THAT(names_in("out"), ElementsAre("Oak_LOD0.glb", "Oak_LOD1.glb"));
    EXPECT_THAT(leafwrap({"bake", "art/Oak_LOD1.glb", "-o", "one/x.glb"}), Succeeds());
    EXPECT_THAT(names_in("one"), ElementsAre("x.glb"));
    EXPECT_TRUE(scratch.read("one/x.glb") == scratch.read("out/Oak_LOD1.glb"));
    EXPECT_THAT(leafwrap({"bake", "alone/Oak_LOD1.glb", "-o", "y.glb"}), Succeeds());
    EXPECT_FALSE(scratch.read("y.glb") == scratch.read("one/x.glb"));
}

TEST_F(Folders, ConcurrentRunsLeaveEachFileAsOneOfThemWroteIt) {
    for (int seed = 0; seed < 8; ++seed) {
        scratch.write(fmt::format("art/{}.glb", seed), tree_glb(seed));
    }
    ASSERT_THAT(run_script(scratch, R"(set -e
        "$LEAFWRAP" bake art -o plain; "$LEAFWRAP" bake art -o leaning --up-bias 0.5
        "$LEAFWRAP" bake art -o out & "$LEAFWRAP" bake art -o out --up-bias 0.5; wait $!)"),
                Succeeds());
    EXPECT_EQ(names_in("out"), names_in("art"));
    for (const std::string& name : names_in("art")) {
        const std::string content = scratch.read("out/" + name);
        EXPECT_TRUE(content == scratch.read("plain/" + name) ||
                    content == scratch.read("leaning/" + name));
    }
    ASSERT_THAT(leafwrap({"bake", "art", "-o", "out"}), Succeeds());
    EXPECT_TRUE(scratch.files("out") == scratch.files("plain"));
}

TEST_F(Folders, OutputsWhoseSourceIsGoneAreReportedAndDeletedOnlyOnRequest) {
    for (const std::string name : {"edited", "gone", "kept"}) {
        scratch.write("art/" + name + ".glb", tree_glb());
    }
    scratch.write("more/elm.glb", tree_glb());
    ASSERT_THAT(leafwrap({"bake", "art", "more", "-o", "out"}), Succeeds());
    fs::remove(scratch / "art/edited.glb");
    fs::remove(scratch / "art/gone.glb");
    scratch.write("out/edited.glb", "an artist's work");
    EXPECT_EQ(report_of({"bake", "art", "-o", "out"})["orphans"],
              Json({"out/edited.glb", "out/gone.glb"}));
    EXPECT_THAT(leafwrap({"bake", "art", "-o", "out", "--prune", "--dry-run"}), Succeeds());
    EXPECT_TRUE(scratch.has("out/gone.glb"));
    EXPECT_THAT(leafwrap({"bake", "art", "-o", "out", "--prune"}), Ends(0, "out/edited.glb"));
    EXPECT_THAT(names_in("out"), ElementsAre("edited.glb", "elm.glb", "kept.glb"));
}

} // namespace
} // namespace leafwrap::test
