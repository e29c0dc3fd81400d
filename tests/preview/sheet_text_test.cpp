#include "../../src/preview/sheet_text.hpp"

#include "leafwrap/assets/texture.hpp"

#include <gmock/gmock.h>

#include <set>

namespace leafwrap::sheet {
namespace {

using testing::ElementsAre;

Canvas drawn(std::string_view text) {
    Canvas canvas(60, 30);
    draw_text(canvas, text, {.color = {255, 128, 0}}, 2, 0);
    return canvas;
}

TEST(SheetText, WrapsAtSpacesOrElseAnywhere) {
    EXPECT_THAT(wrap_text("aaa aaa aaa", {}, text_width("aaa aaa a", {})),
                ElementsAre("aaa aaa", "aaa"));
    EXPECT_THAT(wrap_text("aaaaaa", {}, text_width("aaaa", {})), ElementsAre("aaaa", "aa"));
}

TEST(SheetText, KeepsTheEndOfALongName) {
    const int width = text_width("…oak.glb", {});
    EXPECT_EQ(fit_text("oak.glb", {}, width), "oak.glb");
    EXPECT_EQ(fit_text("a/very/long/way/to/oak.glb", {}, width), "…oak.glb");
}

TEST(SheetText, EveryAsciiCharacterLooksDifferent) {
    std::set<std::vector<Color>> pictures{drawn("木").pixels(), drawn("é").pixels()};
    for (char letter = ' '; letter <= '~'; ++letter) {
        EXPECT_TRUE(pictures.insert(drawn({&letter, 1}).pixels()).second) << letter;
    }
}

TEST(SheetText, ShowsOneBoxForEachCharacterThatTheFontLacks) {
    EXPECT_EQ(drawn("木\n\xFF and on past the edge").pixels(), drawn("□□□ and").pixels());
}

TEST(SheetCanvas, APngHoldsItsPixels) {
    const Canvas canvas = drawn("oak");
    const auto decoded = decode_texture(encode_png(canvas));
    ASSERT_TRUE(decoded);
    EXPECT_EQ(decoded->width, canvas.width());
    EXPECT_TRUE(std::ranges::equal(decoded->pixels, canvas.pixels(), [](auto read, auto written) {
        return std::equal(written.begin(), written.end(), read.begin());
    }));
}

} // namespace
} // namespace leafwrap::sheet
