#include "fixture.hpp"

namespace leafwrap::test {
namespace {

using SideFiles = Cli;

TEST_F(SideFiles, UnderTheRootAreCopiedAndOthersAreRebased) {
    write_gltf("art/trees/oak.gltf", "../maps/leaf.png");
    scratch.write("art/maps/leaf.png", "picture");
    ASSERT_THAT(leafwrap({"bake", "art", "-o", "out"}), Succeeds());
    EXPECT_THAT(names_in("out"), ElementsAre("maps/leaf.png", "trees/oak.bin", "trees/oak.gltf"));

    ASSERT_THAT(leafwrap({"bake", "art/trees/oak.gltf", "-o", "far/away/elm.gltf"}), Succeeds());
    EXPECT_THAT(names_in("far"), ElementsAre("away/elm.bin", "away/elm.gltf"));
    EXPECT_EQ(follow("far/away/elm.gltf", "images"), "picture");
}

TEST_F(SideFiles, NoReferenceBringsInAFileFromOutsideOrAHiddenOne) {
    scratch.write("private/secret.png", "secret");
    scratch.write("art/.keys/secret.png", "secret");
    scratch.write("art/passwords.txt", "secret");
    fs::create_symlink("../private/secret.png", scratch / "art/link.png");
    fs::create_symlink("passwords.txt", scratch / "art/alias.png");
    fs::create_directory_symlink("../private", scratch / "art/door");
    const Words uris{"../private/secret.png",
                     "%2e%2e/private/secret.png",
                     "link.png",
                     "alias.png",
                     "door/secret.png",
                     ".keys/secret.png",
                     "passwords.txt",
                     utf8(scratch / "private/secret.png")};
    for (std::size_t index = 0; index < uris.size(); ++index) {
        write_gltf(fmt::format("art/{}.gltf", index), uris[index]);
    }
    ASSERT_THAT(leafwrap({"bake", "art", "-o", "work/out"}), Succeeds());
    ASSERT_THAT(leafwrap({"bake", "art", "-o", "work/glb", "--format", "glb"}), Succeeds());
    for (const auto& [name, content] : scratch.files("work")) {
        EXPECT_THAT(name,
                    testing::MatchesRegex("(out|glb)/([0-9]\\.(gltf|bin|glb)|\\.leafwrap-cache)"));
    }
}

TEST_F(SideFiles, ABufferFromOutsideIsRefused) {
    write_gltf("private/oak.gltf", "leaf.png");
    Json json = read_json("private/oak.gltf");
    json["buffers"][0]["uri"] = "../private/oak.bin";
    scratch.write("art/oak.gltf", json.dump());
    EXPECT_THAT(leafwrap({"bake", "art", "-o", "out"}), Ends(1, "outside the input's folder"));
    EXPECT_THAT(leafwrap({"preview", "art/oak.gltf", "-o", "out/oak.html"}), Ends(1, "outside"));
    EXPECT_FALSE(scratch.has("out"));
}

TEST_F(SideFiles, ALinkInTheOutputLeadsNoCopyOut) {
    write_gltf("art/oak.gltf", "maps/leaf.png");
    scratch.write("art/maps/leaf.png", "picture");
    scratch.write("elsewhere/leaf.png", "precious");
    fs::create_directory(scratch / "out");
    fs::create_directory_symlink("../elsewhere", scratch / "out/maps");
    EXPECT_THAT(leafwrap({"bake", "art", "-o", "out"}), Ends(1, "leaves the output folder"));
    EXPECT_EQ(scratch.read("elsewhere/leaf.png"), "precious");
}

TEST_F(SideFiles, NamesakesFromTwoRootsBothArrive) {
    write_gltf("a/oak.gltf", "leaf.png");
    write_gltf("b/elm.gltf", "leaf.png");
    scratch.write("a/leaf.png", "oak");
    scratch.write("b/leaf.png", "elm");
    ASSERT_THAT(leafwrap({"bake", "a", "b", "-o", "together"}), Succeeds());
    ASSERT_THAT(leafwrap({"bake", "a", "-o", "in turn"}), Succeeds());
    ASSERT_THAT(leafwrap({"bake", "b", "-o", "in turn"}), Succeeds());
    for (const std::string out : {"together", "in turn"}) {
        EXPECT_EQ(scratch.read(out + "/leaf.png"), "oak");
        EXPECT_EQ(follow(out + "/oak.gltf", "images"), "oak");
        EXPECT_EQ(follow(out + "/elm.gltf", "images"), "elm");
    }
}

TEST_F(SideFiles, NoStrangersFileIsReplaced) {
    write_gltf("art/oak.gltf", "leaf.png");
    scratch.write("art/leaf.png", "picture");
    scratch.write("game/leaf.png", "precious");
    scratch.write("game/oak.bin", "precious");
    ASSERT_THAT(leafwrap({"bake", "art/oak.gltf", "-o", "game/oak.gltf"}), Succeeds());
    EXPECT_EQ(scratch.read("game/leaf.png"), "precious");
    EXPECT_EQ(follow("game/oak.gltf", "images"), "picture");
    ASSERT_THAT(leafwrap({"bake", "art", "-o", "game"}), Succeeds());
    EXPECT_EQ(scratch.read("game/oak.bin"), "precious");
    EXPECT_THAT(leafwrap({"check", "game/oak.gltf"}), Succeeds());
}

TEST_F(SideFiles, TryingFlagsOnOneOutputLeavesOneBufferUnlessACopyNeedsIt) {
    write_gltf("art/oak.gltf", "leaf.png");
    for (const std::string bias : {"0.1", "0.2", "0.3"}) {
        ASSERT_THAT(leafwrap({"bake", "art/oak.gltf", "-o", "out/try.gltf", "--up-bias", bias}),
                    Succeeds());
        EXPECT_THAT(names_in("out"), ElementsAre("try.bin", "try.gltf"));
    }
    const std::string kept = scratch.read("out/try.bin");
    scratch.write("out/keeper.gltf", scratch.read("out/try.gltf"));
    ASSERT_THAT(leafwrap({"bake", "art/oak.gltf", "-o", "out/try.gltf"}), Succeeds());
    EXPECT_TRUE(follow("out/keeper.gltf", "buffers") == kept);
    EXPECT_FALSE(follow("out/try.gltf", "buffers") == kept);
}

TEST_F(SideFiles, AnMtlGoesWithItsTexturesOrStaysWithThem) {
    scratch.write("art/obj/oak.obj", tree_obj("oak.mtl"));
    scratch.write("art/obj/oak.mtl", "newmtl plant\nmap_Kd ../maps/leaf.png\n");
    scratch.write("art/maps/leaf.png", "picture");
    ASSERT_THAT(leafwrap({"bake", "art", "-o", "out"}), Succeeds());
    EXPECT_THAT(names_in("out"), ElementsAre("maps/leaf.png", "obj/oak.mtl", "obj/oak.obj"));

    ASSERT_THAT(leafwrap({"bake", "art/obj/oak.obj", "-o", "one/oak.obj"}), Succeeds());
    EXPECT_THAT(names_in("one"), ElementsAre("oak.obj"));
    EXPECT_THAT(scratch.read("one/oak.obj"), HasSubstr("mtllib ../art/obj/oak.mtl"));
}

} // namespace
} // namespace leafwrap::test
