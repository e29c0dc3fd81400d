#include "fixture.hpp"

namespace leafwrap::test {
namespace {

using Calls = Cli;

TEST_F(Calls, WrongOnesExitWithTwoAndWriteNothing) {
    scratch.write("oak.glb", tree_glb());
    const std::vector<std::pair<Words, std::string>> cases{
        {{}, "Usage"},
        {{"bak"}, "did you mean \"bake\""},
        {{"bake"}, "no input"},
        {{"bake", "oak.glb"}, "no output"},
        {{"bake", "oak.glb", "-o", "a.glb", "--in-place"}, "do not go together"},
        {{"bake", "oak.glb", "-o", "oak.glb"}, "--in-place"},
        {{"bake", "oak.glb", "-o", "./"}, "--in-place"},
        {{"bake", "oak.glb", "-o", "--force"}, "--output has no value"},
        {{"bake", ".", "-o", "a.glb"}, "give -o a folder"},
        {{"bake", "oak.glb", "-o", "a.glb", "--strenght", "1"}, "did you mean \"--strength\""},
        {{"bake", "oak.glb", "-o", "a.glb", "--strength", "2"}, "0 to 1"},
        {{"bake", "oak.glb", "-o", "a.glb", "--strength", "nan"}, "0 to 1"},
        {{"bake", "oak.glb", "-o", "a.glb", "--strength"}, "--strength"},
        {{"bake", "oak.glb", "-o", "a.glb", "--jobs", "0"}, "--jobs"},
        {{"bake", "oak.glb", "-o", "a.glb", "--proxy", "shel"}, "did you mean \"shell\""},
        {{"bake", "oak.glb", "-o", "a.glb", "--export-proxy", "p.fbx"}, "GLB or OBJ"},
        {{"bake", "oak.glb", "-o", "a.glb", "--export-proxy", "oak.glb"}, "an input"},
        {{"bake", "oak.glb", "-o", "a.glb", "--report", "oak.glb"}, "is no report"},
        {{"bake", "oak.glb", "-o", "a.glb", "--layout", "none.toml"}, "no such layout"},
        {{"bake", "oak.glb", "-o", "out", "--format", "../x.glb"}, "cannot be written"},
        {{"bake", "oak.glb", "--in-place", "--format", "fbx"}, "never made in place"},
        {{"outline", "oak.glb", "-o", "a.glb", "--preset", "tree"}, "a flag of bake"},
        {{"preview", "oak.glb", "-o", "a.jpg"}, ".png or .html"}};
    for (const auto& [words, message] : cases) {
        EXPECT_THAT(leafwrap(words), Ends(2, message)) << testing::PrintToString(words);
    }
    EXPECT_THAT(names_in(""), ElementsAre("oak.glb"));
    EXPECT_EQ(scratch.read("oak.glb"), tree_glb());
}

TEST_F(Calls, BadInputNamesTheFileAndTheCauseAndLeavesNoOutput) {
    scratch.write("empty.glb", "");
    scratch.write("short.glb", tree_glb().substr(0, 3000));
    scratch.write("pointer.fbx", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n");
    scratch.write("pole.glb", pole_glb());
    scratch.write("notes.txt", "hello");
    scratch.write("old.ply", "ply\n");
    write_gltf("bare.gltf", "leaf.png");
    fs::remove(scratch / "bare.bin");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"missing.glb", "no such file"}, {"empty.glb", "is empty"}, {"short.glb", "short"},
        {"pointer.fbx", "LFS"},          {"pole.glb", "--foliage"}, {"notes.txt", "--layout"},
        {"old.ply", "--format"},         {"bare.gltf", "bare.bin"}};
    for (const auto& [name, cause] : cases) {
        const Outcome outcome = leafwrap({"bake", name, "-o", "out/deep"});
        EXPECT_THAT(outcome, Ends(1, name + ": "));
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_FALSE(scratch.has("out")) << name;
    }
}

TEST_F(Calls, OneFileGivesOneFileWithTheSameBytesOnAnyNumberOfThreads) {
    scratch.write("oak.glb", tree_glb());
    const Outcome outcome = leafwrap({"bake", "oak.glb", "-o", "out/new/a.glb", "--jobs", "1"});
    EXPECT_THAT(outcome, Ends(0, "300 back-face triangles added"));
    EXPECT_THAT(outcome.err, HasSubstr("seam"));
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(leafwrap({"bake", "oak.glb", "-o", "out/b.glb", "-j", "5", "--quiet"}).err,
                IsEmpty());
    EXPECT_THAT(leafwrap({"bake", "out/b.glb", "-o", "out/c.glb"}), Succeeds());
    const auto files = scratch.files("out");
    ASSERT_EQ(files.size(), 3);
    EXPECT_TRUE(files.at("b.glb") != tree_glb() && files.at("b.glb") == files.at("new/a.glb") &&
                files.at("b.glb") == files.at("c.glb"));
}

TEST_F(Calls, AnyNameIsAName) {
    for (const std::string name :
         {"[old]/Дуб (2).GLB", "木 #1 $HOME.glb", "-v.glb", "caf\xE9.glb"}) {
        scratch.write(name, tree_glb());
        EXPECT_THAT(leafwrap({"bake", "-o", "out", "--report", "r.json", "--", name}), Succeeds());
        EXPECT_TRUE(scratch.has("out/" + utf8(from_utf8(name).filename())));
    }
    EXPECT_THAT(leafwrap({"inspect", "[old]"}), Succeeds());
}

TEST_F(Calls, ValuesMayBeNegativeRepeatedOrListed) {
    scratch.write("oak.glb", tree_glb());
    const Outcome outcome =
        leafwrap({"inspect", "--json", "--overwrite", "uv", "color", "--exclude", "[ab]", "oak.glb",
                  "--exclude=c,d", "--center", "-1,2,3", "--strength", "0.2", "--strength", ".5",
                  "--billboards"});
    const Json settings = Json::parse(outcome.out)["assets"][0]["settings"];
    EXPECT_EQ(settings["overwrite"]["value"], "uv\ncolor");
    EXPECT_EQ(settings["exclude"]["value"], "[ab]\nc,d");
    EXPECT_EQ(settings["center"]["value"], "-1,2,3");
    EXPECT_EQ(settings["strength"]["value"], "0.5");
    EXPECT_EQ(settings["billboards"]["value"], "true");
}

TEST_F(Calls, NamesCannotDriveTheTerminal) {
    const std::string name = "art/a\x1B[2J\n\xC2\x9B.glb";
    scratch.write(name, tree_glb());
    for (const Words& words :
         {Words{"check", "art"}, {"inspect", "art"}, {"bake", "art", "-o", "out"}}) {
        const Outcome outcome = leafwrap(words);
        EXPECT_THAT(outcome.out + outcome.err, HasSubstr(R"(a\x1b[2J\x0a\xc2\x9b.glb)"));
        EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("\x1B")));
    }
}

TEST_F(Calls, OnlyATerminalGetsABarAndColor) {
    if (run_script(scratch, "script -qec true /dev/null").status != 0) {
        GTEST_SKIP() << "util-linux's script cannot open a terminal here";
    }
    scratch.write("art/a.glb", tree_glb());
    scratch.write("art/b.glb", tree_glb());
    const auto on_terminal = [&](const std::string& no_color) {
        return run_script(
                   scratch,
                   R"(TERM=xterm NO_COLOR=$1 script -qec '"$LEAFWRAP" bake art -o out --force' /dev/null)",
                   {no_color})
            .out;
    };
    EXPECT_THAT(on_terminal(""), testing::AllOf(HasSubstr("] 1/2"), HasSubstr("\x1B[32mbaked")));
    EXPECT_THAT(on_terminal("1"), testing::AllOf(HasSubstr("] 1/2"), Not(HasSubstr("\x1B"))));
    EXPECT_EQ(leafwrap({"bake", "art", "-o", "out", "--force"}).err.find_first_of("\r\x1B"),
              std::string::npos);
}

TEST_F(Calls, TheProgramDescribesItself) {
    EXPECT_THAT(leafwrap({"--version"}).out, testing::StartsWith("leafwrap "));
    EXPECT_THAT(leafwrap({"--help"}).out, HasSubstr("leafwrap preview INPUT"));
    EXPECT_THAT(leafwrap({"outline", "--help"}).out,
                testing::AllOf(HasSubstr("--pack-uv"), Not(HasSubstr("--preset"))));
    const std::string shaders = leafwrap({"--shader-dir"}).out;
    EXPECT_TRUE(is_file(fs::path(shaders.substr(0, shaders.size() - 1)) / "leafwrap.glsl"));
}

TEST_F(Calls, TheReferenceIsCurrent) {
    EXPECT_EQ(leafwrap({"--reference"}).out, read_text(LEAFWRAP_SOURCE_DIR "/docs/reference.md"))
        << "run: leafwrap --reference > docs/reference.md";
}

} // namespace
} // namespace leafwrap::test
