#include "leafwrap/assets/fingerprint.hpp"
#include "leafwrap/assets/staging.hpp"
#include "leafwrap/assets/texture.hpp"
#include "support/scratch.hpp"

#include <gtest/gtest.h>

namespace leafwrap {
namespace {

TEST(Fingerprint, DependsOnEveryByteAndOnNoCut) {
    std::string text(9 << 20, 'a');
    const Bytes whole = to_bytes(text);
    const std::string expected = fingerprint({whole});
    for (const std::size_t cut : {0, 1, 4 << 20, (4 << 20) + 1, (9 << 20) - 1}) {
        EXPECT_EQ(fingerprint({whole.slice(0, cut), {}, whole.slice(cut, whole.size() - cut)}),
                  expected);
        text[cut] = 'b';
        EXPECT_NE(fingerprint({to_bytes(text)}), expected);
        text[cut] = 'a';
    }
}

TEST(Staging, OneFileThatCannotBeWrittenStopsThemAll) {
    const test::Scratch scratch;
    const std::vector<NewFile> files{{scratch.write("a", "old"), {to_bytes("new")}},
                                     {scratch.write("b", "old") / "c", {to_bytes("new")}}};
    EXPECT_THROW(write_together(files), FileError);
    EXPECT_EQ(scratch.read("a"), "old");
    EXPECT_EQ(scratch.files().size(), 2);
}

TEST(Staging, AnOriginalThatWasSavedAgainIsNotReplaced) {
    const test::Scratch scratch;
    const fs::path path = scratch.write("a", "the artist's latest");
    const NewFile file{
        path, {to_bytes("new")}, true, modified_time(path) - std::chrono::seconds(1)};
    EXPECT_THROW(write_together({&file, 1}), ChangedMeanwhile);
    EXPECT_EQ(scratch.read("a"), "the artist's latest");
}

TEST(Staging, ASweepSparesALiveRunsFolder) {
    const test::Scratch scratch;
    scratch.write(".leafwrap-1.tmp/0", "dead");
    const fs::path live = scratch.write(".leafwrap-2.tmp/0", "live");
    const platform::Lock lock = platform::lock_folder(live.parent_path(), platform::Wait::no);
    remove_stale_staging(scratch.path());
    EXPECT_FALSE(scratch.has(".leafwrap-1.tmp"));
    EXPECT_TRUE(is_file(live));
}

TEST(Texture, DecodesImagesAndNothingElse) {
    const auto texture = decode_texture(to_bytes("P6 2 1 255\nabcdef"));
    ASSERT_NE(texture, nullptr);
    EXPECT_EQ(texture->pixels[1], (std::array<std::uint8_t, 4>{'d', 'e', 'f', 255}));
    EXPECT_EQ(decode_texture(to_bytes("a password")), nullptr);
    EXPECT_EQ(decode_texture(to_bytes("P6 20000 20000 255\nabc")), nullptr);
}

} // namespace
} // namespace leafwrap
