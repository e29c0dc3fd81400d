#include "leafwrap/batch/settings.hpp"
#include "support/scratch.hpp"

#include <gmock/gmock.h>

namespace leafwrap {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string error_of(std::string_view text) {
    try {
        parse_config(text, "leafwrap.toml");
        return "no error";
    } catch (const Error& error) {
        EXPECT_EQ(error.kind(), Error::Kind::usage);
        return error.what();
    }
}

TEST(Config, MistakesGiveTheirLineAndTheWayOut) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"[defaults]\nstrenght = 1", R"(line 2: unknown key "strenght"; did you mean "strength"?)"},
        {"[defaults]\nstrength = 2", "line 2: strength: '2' is not allowed; use 0 to 1"},
        {"[defaults]\nstrength = 0,5", "line 2"},
        {"[defaults]\n\npreset = 'confer'", R"(did you mean "conifer"?)"},
        {"[defaults]\nproxy = ''", "line 2: proxy"},
        {"[defaults]\nexport-proxy = '../x.glb'", "give it as a flag"},
        {"[default]", R"(did you mean "defaults"?)"},
        {"preset = 'tree'", "put it under [defaults]"},
        {"[species]\npreset = 'tree'", "write [species.NAME]"},
        {"[rules]\nmatch = '*'", "start each with [[rules]]"},
        {"[[rules]]\naction = 'skip'", "add match"},
        {"[[rules]]\nmatch = '*'\naction = 'skpi'", R"(line 3: unknown action "skpi")"},
        {"[species.oak]\n[[rules]]\nmatch = '*'\nspecies = 'Oak'", R"(did you mean "oak"?)"},
        {std::string("\xFF\xFE[\0", 4), "UTF-8"}};
    for (const auto& [text, message] : cases) {
        EXPECT_THAT(error_of(text), HasSubstr(message));
    }
}

TEST(Config, ReadsWhatWindowsSavesAndPathsFromItsOwnFolder) {
    const Config config =
        parse_config("\xEF\xBB\xBF[defaults]\r\nproxy = 'hulls\\oak.glb'\r\ncenter = [0, 1.5, "
                     "0]\r\nfoliage = 'a*'\r\n",
                     "art/leafwrap.toml");
    EXPECT_THAT(config.defaults.at("proxy").items, ElementsAre("art/hulls/oak.glb"));
    EXPECT_THAT(config.defaults.at("center").items, ElementsAre("0,1.5,0"));
    EXPECT_THAT(config.defaults.at("foliage").items, ElementsAre("a*"));
}

TEST(Config, SavingASpeciesKeepsEveryOtherLine) {
    const test::Scratch scratch;
    const fs::path path = scratch.write(
        "leafwrap.toml",
        "# Ours.\r\n[species.oak]\r\nnoise = 0.1\r\npreset = 'tree' # Kept.\r\n[defaults]");
    save_species(path, "oak", {{"noise", {{".2"}}}, {"exclude", {{"a", "b"}}}});
    EXPECT_EQ(scratch.read("leafwrap.toml"),
              "# Ours.\r\n[species.oak]\r\nexclude = [\"a\", \"b\"]\r\n"
              "noise = 0.2\r\npreset = 'tree' # Kept.\r\n[defaults]\r\n");
}

TEST(Config, TheFirstRuleThatMatchesDecides) {
    const test::Scratch scratch;
    scratch.write("leafwrap.toml", R"([[rules]]
match = ["/top.glb", 'props\old\', "*_WIP.*"]
action = "skip"
[[rules]]
match = "props"
action = "outline")");
    SettingsFinder finder({});
    const auto action = [&](std::string_view name) { return finder.of(scratch / name)->action; };
    EXPECT_EQ(action("top.glb"), Action::skip);
    EXPECT_EQ(action("a/top.glb"), Action::wrap);
    EXPECT_EQ(action("props/old/deep/a.glb"), Action::skip);
    EXPECT_EQ(action("a/props/b_wip.fbx"), Action::skip);
    EXPECT_EQ(action("a/props/b.fbx"), Action::outline);
    EXPECT_EQ(action("props2/b.fbx"), Action::wrap);
}

TEST(Config, TheShippedExampleIsValid) {
    EXPECT_THAT(load_config(LEAFWRAP_SOURCE_DIR "/data/examples/leafwrap.toml").species_names(),
                ElementsAre("grass", "oak", "pine"));
}

} // namespace
} // namespace leafwrap
