#include "fixture.hpp"

namespace leafwrap::test {
namespace {

using Incremental = Cli;

TEST_F(Incremental, GoesByContentAndNeverByDate) {
    const fs::path source = scratch.write("art/oak.glb", tree_glb(1));
    const Words bake{"bake", "art", "-o", "out", "--verbose"};
    EXPECT_THAT(leafwrap(bake), Ends(0, " ms"));
    const fs::file_time_type old = fs::last_write_time(source) - std::chrono::hours(5);
    fs::last_write_time(scratch / "out/oak.glb", old);
    const Outcome second = leafwrap(bake);
    EXPECT_THAT(second, Ends(0, "1 unchanged"));
    EXPECT_THAT(second.err, Not(HasSubstr(" ms"))) << "no stage may run";
    EXPECT_EQ(fs::last_write_time(scratch / "out/oak.glb"), old);

    const fs::file_time_type date = fs::last_write_time(source);
    fs::last_write_time(scratch.write("art/oak.glb", tree_glb(2)), date);
    EXPECT_THAT(statuses(bake), ElementsAre("baked"));
}

TEST_F(Incremental, NoticesEachThingThatAnAssetDependsOn) {
    write_gltf("art/oak_LOD0.gltf", "leaf.png");
    scratch.write("hull.glb", pole_glb());
    Words bake{"bake", "art", "-o", "out", "--proxy", "hull.glb"};
    ASSERT_THAT(
        leafwrap({"bake", "art/oak_LOD0.gltf", "-o", "x.glb", "--export-proxy", "hull.glb"}),
        Succeeds());
    const std::vector<std::function<void()>> changes{
        [] {},
        [&] { scratch.write("art/leaf.png", "appears"); },
        [&] { scratch.write("art/leaf.png", "changes"); },
        [&] { write_gltf("art/oak_LOD1.gltf", "leaf.png", 2); },
        [&] { write_gltf("art/oak_LOD0.gltf", "leaf.png", 3); },
        [&] { scratch.write("art/leafwrap.toml", "[defaults]\nup-bias = 0.3\n"); },
        [&] {
            bake.insert(bake.end(), {"--up-bias", "0.6"});
        },
        [&] {
            leafwrap({"bake", "art/oak_LOD0.gltf", "-o", "x.glb", "--export-proxy", "hull.glb"});
        },
        [&] { scratch.write("out/oak_LOD1.bin", "damaged"); },
        [&] { fs::remove(scratch / "out/leaf.png"); },
        [&] { fs::remove(scratch / "out/oak_LOD0.gltf"); }};
    for (std::size_t index = 0; index < changes.size(); ++index) {
        changes[index]();
        EXPECT_THAT(report_of(bake)["changed"], Not(IsEmpty())) << index;
        EXPECT_THAT(report_of(bake)["changed"], IsEmpty()) << index;
    }
    bake[3] = "fresh";
    ASSERT_THAT(leafwrap(bake), Succeeds());
    EXPECT_TRUE(scratch.files("out") == scratch.files("fresh"));
}

TEST_F(Incremental, ALostOrDamagedCacheOnlyCostsTime) {
    scratch.write("art/oak.glb", tree_glb());
    const Words bake{"bake", "art", "-o", "out"};
    ASSERT_THAT(leafwrap(bake), Succeeds());
    const auto files = scratch.files("out");
    const Json report = report_of(bake);
    const std::string cache = files.at(".leafwrap-cache");
    std::string altered = cache;
    altered.insert(altered.find("\"seam\":") + 7, "1");
    for (const std::string& damaged : {std::string(), cache.substr(0, cache.size() / 2), altered}) {
        scratch.write("out/.leafwrap-cache", damaged);
        EXPECT_EQ(report_of(bake), report);
        EXPECT_TRUE(scratch.files("out") == files);
    }
}

TEST_F(Incremental, TheCacheMovesWithTheCheckout) {
    scratch.write("here/art/oak.glb", tree_glb());
    ASSERT_THAT(leafwrap({"bake", "here/art", "-o", "here/out"}), Succeeds());
    fs::rename(scratch / "here", scratch / "there");
    EXPECT_THAT(leafwrap({"bake", "there/art", "-o", "there/out", "-v"}).err,
                Not(HasSubstr(" ms")));
}

TEST_F(Incremental, AFolderInPlaceIsSkippedTooAndGainsNoFile) {
    scratch.write("art/oak.glb", tree_glb());
    scratch.write("art/pole.glb", pole_glb());
    EXPECT_THAT(statuses({"bake", "art", "--in-place"}), ElementsAre("baked", "left-alone"));
    EXPECT_THAT(leafwrap({"bake", "art", "--in-place", "-v"}).err, Not(HasSubstr(" ms")));
    EXPECT_EQ(scratch.files("art").size(), 2);
    scratch.write("art/oak.glb", tree_glb());
    EXPECT_THAT(statuses({"bake", "art", "--in-place"}), ElementsAre("baked", "left-alone"));
}

TEST_F(Incremental, DryRunListsAndForceWrites) {
    scratch.write("art/oak.glb", tree_glb());
    const Outcome dry = leafwrap({"bake", "art", "-o", "out", "--dry-run"});
    EXPECT_THAT(dry, Succeeds());
    EXPECT_EQ(dry.out, "out/oak.glb\n");
    EXPECT_FALSE(scratch.has("out"));
    ASSERT_THAT(leafwrap({"bake", "art", "-o", "out"}), Succeeds());
    fs::last_write_time(scratch / "out/oak.glb",
                        fs::last_write_time(scratch / "art") - std::chrono::hours(5));
    EXPECT_THAT(statuses({"bake", "art", "-o", "out", "--force"}), ElementsAre("baked"));
    EXPECT_GE(fs::last_write_time(scratch / "out/oak.glb"), fs::last_write_time(scratch / "art"));
}

TEST_F(Incremental, CheckListsStalePathsAndWritesNothing) {
    scratch.write("art/elm.glb", tree_glb(2));
    scratch.write("art/oak.glb", tree_glb());
    scratch.write("art/pole.glb", pole_glb());
    const auto before = scratch.files();
    EXPECT_EQ(leafwrap({"check", "art"}).out, "art/elm.glb\nart/oak.glb\n");
    EXPECT_EQ(leafwrap({"check", "art", "-o", "out"}).status, 1);
    EXPECT_TRUE(scratch.files() == before);

    ASSERT_THAT(leafwrap({"bake", "art", "-o", "out"}), Succeeds());
    EXPECT_THAT(leafwrap({"check", "art", "-o", "out"}), Succeeds());
    EXPECT_THAT(leafwrap({"check", "out/oak.glb", "out/pole.glb"}), Succeeds());
    EXPECT_EQ(leafwrap({"check", "out/oak.glb", "--up-bias", "0.5"}).status, 1);
    scratch.write("out/elm.glb", tree_glb(2));
    EXPECT_EQ(leafwrap({"check", "art", "-o", "out"}).out, "out/elm.glb\n");
}

TEST_F(Incremental, CheckIsNotFooledByAStampWithoutItsNormals) {
    write_gltf("art/oak.gltf", "leaf.png");
    ASSERT_THAT(leafwrap({"bake", "art", "-o", "out"}), Succeeds());
    Json json = read_json("art/oak.gltf");
    json["asset"] = read_json("out/oak.gltf")["asset"];
    scratch.write("art/oak.gltf", json.dump());
    const Outcome outcome = leafwrap({"check", "art"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "art/oak.gltf\n");
}

TEST_F(Incremental, CheckHoldsMeasuresToLimitsEvenFromTheCache) {
    scratch.write("art/oak.glb", tree_glb());
    ASSERT_THAT(leafwrap({"bake", "art", "-o", "out"}), Succeeds());
    EXPECT_THAT(
        leafwrap({"check", "art", "-o", "out", "--max-seam", "180", "--max-lod-angle", "0"}),
        Succeeds());
    EXPECT_THAT(leafwrap({"check", "art", "-o", "out", "--max-seam", "0.5"}),
                Ends(1, "--max-seam 0.5"));
    EXPECT_THAT(leafwrap({"check", "out", "--max-seam", "0.5"}), Ends(1, "--max-seam 0.5"));
}

} // namespace
} // namespace leafwrap::test
