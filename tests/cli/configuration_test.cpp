#include "fixture.hpp"

namespace leafwrap::test {
namespace {

using Configuration = Cli;

constexpr auto config = R"([defaults]
up-bias = 0.1
strength = 0.9
noise = 0.01

[species.oak] # Broad.
up-bias = 0.2
strength = 0.8

[[rules]]
match = "trees/*_wip.glb"
action = "skip"

[[rules]]
match = "trees"
species = "oak"

[[rules]]
match = "hero.*"
action = "outline"
)";

TEST_F(Configuration, FlagsBeatTheSpeciesWhichBeatsTheDefaults) {
    scratch.write("art/leafwrap.toml", config);
    scratch.write("art/trees/oak.glb", tree_glb());
    const Words inspect{"inspect", "art/trees/oak.glb", "--up-bias", "0.3"};
    EXPECT_THAT(leafwrap(inspect).out,
                testing::ContainsRegex("strength +0.8 +species oak, art/leafwrap.toml line 8"));
    const Json settings = Json::parse(
        leafwrap({"inspect", "art", "--up-bias", "0.3", "--json"}).out)["assets"][0]["settings"];
    EXPECT_EQ(settings["up-bias"], Json({{"value", "0.3"}, {"origin", "flag"}}));
    EXPECT_EQ(settings["noise"]["origin"], "defaults, art/leafwrap.toml line 4");
    EXPECT_EQ(settings["preset"]["origin"], "default");
}

TEST_F(Configuration, OneRunAndOneCheckServePlantsCharactersAndProps) {
    scratch.write("art/leafwrap.toml", config);
    scratch.write("art/cast/hero.glb", pole_glb());
    scratch.write("art/trees/oak.glb", tree_glb());
    scratch.write("art/trees/oak_wip.glb", "not even a model");
    EXPECT_THAT(statuses({"bake", "art", "-o", "out"}), ElementsAre("baked", "baked", "copied"));
    EXPECT_THAT(leafwrap({"check", "art", "-o", "out"}), Succeeds());
    EXPECT_THAT(leafwrap({"check", "out/cast", "--action", "outline"}), Succeeds());
    EXPECT_THAT(
        leafwrap({"check", "out/trees/oak.glb", "--up-bias=0.2", "--strength=0.8", "--noise=0.01"}),
        Succeeds());
    EXPECT_EQ(scratch.read("out/trees/oak_wip.glb"), "not even a model");
}

TEST_F(Configuration, TheNearestOneCountsUnlessOneIsNamed) {
    scratch.write("leafwrap.toml", "[defaults]\npreset = \"bush\"\n");
    scratch.write("art/lawn/leafwrap.toml", "[defaults]\npreset = \"grass\"\n");
    scratch.write("art/a.glb", tree_glb());
    scratch.write("art/lawn/b.glb", tree_glb());
    const Json assets = report_of({"check", "art"})["assets"];
    EXPECT_EQ(assets[0]["plants"][0]["preset"], "bush");
    EXPECT_EQ(assets[1]["plants"][0]["preset"], "grass");
    EXPECT_EQ(report_of({"check", "art", "--config",
                         "leafwrap.toml"})["assets"][1]["plants"][0]["preset"],
              "bush");
}

TEST_F(Configuration, AMistakeStopsTheRunAndStillLeavesAReport) {
    scratch.write("art/oak.glb", tree_glb());
    scratch.write("art/leafwrap.toml", "[defaults]\n\nup_bias = 0.5\n");
    EXPECT_THAT(
        leafwrap({"bake", "art", "-o", "out", "--report", "r.json"}),
        Ends(2, "art/leafwrap.toml: line 3: unknown key \"up_bias\"; did you mean \"up-bias\"?"));
    EXPECT_EQ(read_json("r.json")["exit"], 2);
    EXPECT_FALSE(scratch.has("out"));
}

TEST_F(Configuration, SavedFlagsGiveTheSameBake) {
    scratch.write("art/leafwrap.toml", config);
    scratch.write("art/trees/oak.glb", tree_glb());
    ASSERT_THAT(
        leafwrap({"bake", "art", "-o", "tuned", "--hemisphere", ".5", "--exclude", "a\"b",
                  "--center", "0,5,0", "--overwrite", "normals", "--save-config", "old oak"}),
        Ends(0, "Saved species"));
    const std::string saved = scratch.read("art/leafwrap.toml");
    EXPECT_THAT(saved, testing::AllOf(testing::StartsWith(config), Not(HasSubstr("overwrite"))));
    EXPECT_THAT(leafwrap({"check", "art", "-o", "tuned", "--species", "old oak"}), Succeeds());
    EXPECT_THAT(leafwrap({"check", "art", "--species", "old ok"}),
                Ends(2, "did you mean \"old oak\""));

    ASSERT_THAT(leafwrap({"bake", "art", "-o", "tuned", "--noise", "0.1", "--config", "new.toml",
                          "--save-config", "elm"}),
                Succeeds());
    EXPECT_EQ(scratch.read("new.toml"), "[species.elm]\nnoise = 0.1\n");
}

} // namespace
} // namespace leafwrap::test
