#include "fixture.hpp"

#include "leafwrap/core/platform.hpp"

namespace leafwrap::test {
namespace {

using InPlace = Cli;

/// Bakes, and sends itself the signal "$1" once a path that matches "$2" appears.
constexpr auto interrupted = R"(
    signal=$1 sign=$2; shift 2
    (while kill -0 $$ 2>/dev/null; do
        for path in $sign; do [ -e "$path" ] && kill -s "$signal" $$ && exit; done
    done) &
    exec "$LEAFWRAP" bake "$@")";

TEST_F(InPlace, GivesWhatAnOutputWouldAndKeepsPermissionsAndLinks) {
    const auto mode = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(scratch.write("art/oak.glb", tree_glb()), mode);
    fs::create_symlink("art/oak.glb", scratch / "link.glb");
    ASSERT_THAT(leafwrap({"bake", "art/oak.glb", "-o", "expected.glb"}), Succeeds());
    ASSERT_THAT(leafwrap({"bake", "link.glb", "--in-place"}), Succeeds());
    EXPECT_TRUE(scratch.read("art/oak.glb") == scratch.read("expected.glb"));
    EXPECT_EQ(fs::status(scratch / "art/oak.glb").permissions(), mode);
    EXPECT_TRUE(fs::is_symlink(scratch / "link.glb"));
}

TEST_F(InPlace, AReadOnlyLodKeepsItsWholeSetOld) {
    scratch.write("art/oak_LOD0.glb", tree_glb());
    fs::permissions(scratch.write("art/oak_LOD1.glb", tree_glb(2)), fs::perms::owner_read);
    const auto before = scratch.files("art");
    EXPECT_THAT(leafwrap({"bake", "art", "--in-place", "--dry-run"}), Ends(1, "read-only"));
    EXPECT_THAT(leafwrap({"bake", "art", "--in-place"}), Ends(1, "oak_LOD1.glb: is read-only"));
    EXPECT_TRUE(scratch.files("art") == before);
}

TEST_F(InPlace, AnArtistsNormalsNeedConsent) {
    write_gltf("plain/oak.gltf", "leaf.png");
    ASSERT_THAT(
        leafwrap({"bake", "plain", "-o", "art", "--proxy", "sphere", "--backfaces", "keep"}),
        Succeeds());
    Json json = read_json("art/oak.gltf");
    json["asset"].erase("extras");
    scratch.write("art/oak.gltf", json.dump());
    const auto before = scratch.files("art");
    EXPECT_THAT(leafwrap({"bake", "art", "--in-place"}), Ends(1, "--overwrite normals"));
    EXPECT_TRUE(scratch.files("art") == before);
    EXPECT_THAT(leafwrap({"bake", "art", "--in-place", "--overwrite", "normals"}), Succeeds());
}

TEST_F(InPlace, ABufferThatOthersMayReadStaysAndOursDoNotPileUp) {
    write_gltf("art/oak.gltf", "leaf.png");
    const std::string original = scratch.read("art/oak.bin");
    for (const std::string bias : {"0.1", "0.2", "0.3"}) {
        ASSERT_THAT(leafwrap({"bake", "art", "--in-place", "--up-bias", bias}), Succeeds());
        EXPECT_THAT(leafwrap({"check", "art/oak.gltf", "--up-bias", bias}), Succeeds());
        EXPECT_TRUE(scratch.read("art/oak.bin") == original);
        EXPECT_EQ(names_in("art").size(), 3);
    }
    write_gltf("art/oak.gltf", "leaf.png", 2);
    ASSERT_THAT(leafwrap({"bake", "art", "--in-place"}), Succeeds());
    EXPECT_EQ(names_in("art").size(), 3) << "after a new export";
}

TEST_F(InPlace, AFullDiskLosesNothing) {
    scratch.write("art/oak_LOD0.glb", pole_glb());
    scratch.write("art/oak_LOD1.glb", tree_glb());
    write_gltf("art/elm.gltf", "leaf.png");
    const auto before = scratch.files("art");
    // A cap on file sizes fails a write part of the way through, as a full disk does.
    const auto on_full_disk = [&](const Words& words) {
        return run_script(scratch, R"(ulimit -f 16; exec "$LEAFWRAP" "$@")", words);
    };
    EXPECT_THAT(on_full_disk({"outline", "art", "--in-place"}), Ends(1, "free some disk space"));
    EXPECT_TRUE(scratch.files("art") == before);
    EXPECT_EQ(std::distance(fs::directory_iterator(scratch / "art"), {}), before.size());
    EXPECT_THAT(on_full_disk({"bake", "art", "-o", "out"}), Ends(1, "free some disk space"));
    EXPECT_FALSE(scratch.has("out"));
}

TEST_F(InPlace, AKillLeavesEachAssetOldOrNewAndTheNextRunFinishes) {
    for (int seed = 0; seed < 12; ++seed) {
        scratch.write(fmt::format("art/{}.glb", seed), tree_glb(seed));
    }
    const auto old_files = scratch.files("art");
    ASSERT_THAT(leafwrap({"bake", "art", "-o", "new"}), Succeeds());
    fs::remove(scratch / "new/.leafwrap-cache");
    for (int round = 0; round < 3; ++round) {
        run_script(scratch, interrupted, {"KILL", "art/.leafwrap-*/0", "art", "--in-place"});
        for (const auto& [name, old] : old_files) {
            const std::string now = scratch.read("art/" + name);
            EXPECT_TRUE(now == old || now == scratch.read("new/" + name)) << name;
        }
    }
    scratch.write("art/.leafwrap-0badf00d.tmp/0", "half a tree");
    ASSERT_THAT(leafwrap({"bake", "art", "--in-place"}), Succeeds());
    EXPECT_TRUE(scratch.files("art") == scratch.files("new"));
    EXPECT_EQ(std::distance(fs::directory_iterator(scratch / "art"), {}), old_files.size());
}

TEST_F(InPlace, AnInterruptLeavesNoTemporaryFile) {
    write_gltf("art/oak.gltf", "maps/leaf.png");
    scratch.write("art/maps/leaf.png", "picture");
    fs::create_directories(scratch / "out/maps");
    // The lock stops the run once it has staged the texture.
    const platform::Lock lock = platform::lock_folder(scratch / "out", platform::Wait::yes);
    const Outcome outcome =
        run_script(scratch, interrupted, {"TERM", "out/maps/.leafwrap-*/0", "art", "-o", "out"});
    EXPECT_EQ(outcome.status, 128 + 15);
    EXPECT_TRUE(fs::is_empty(scratch / "out/maps"));
    EXPECT_THAT(names_in("out"), IsEmpty());
}

TEST_F(InPlace, TwoVerbsAtOnceBothCount) {
    for (int seed = 0; seed < 8; ++seed) {
        scratch.write(fmt::format("art/{}.glb", seed), tree_glb(seed));
    }
    ASSERT_THAT(run_script(scratch, R"("$LEAFWRAP" bake art --in-place &
                                       "$LEAFWRAP" outline art --in-place && wait $!)"),
                Succeeds());
    EXPECT_THAT(leafwrap({"check", "art"}), Succeeds());
    EXPECT_THAT(leafwrap({"check", "art", "--action", "outline"}), Succeeds());
}

} // namespace
} // namespace leafwrap::test
