#include "leafwrap/core/base64.hpp"

#include <gtest/gtest.h>

namespace leafwrap::test {
namespace {

std::string decoded(std::string_view text) {
    return std::string(as_text(from_base64(text).value_or(to_bytes("not base64"))));
}

TEST(Base64, GivesTheValuesOfRfc4648) {
    const std::vector<std::string> texts = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                            "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (std::size_t size = 0; size < texts.size(); ++size) {
        const std::string bytes("foobar", size);
        EXPECT_EQ(to_base64(bytes), texts[size]);
        EXPECT_EQ(decoded(texts[size]), bytes);
    }
}

TEST(Base64, CarriesEveryByte) {
    std::string bytes;
    for (int value = 0; value < 3 * 256; ++value) {
        bytes += static_cast<char>(value);
    }
    EXPECT_EQ(decoded(to_base64(bytes)), bytes);
}

TEST(Base64, TakesLineBreaksAndMissingPaddingButNothingElse) {
    EXPECT_EQ(decoded("Zm9v\r\nYg"), "foob");
    EXPECT_EQ(decoded("Zm9v*mFy"), "not base64");
    EXPECT_EQ(decoded("Zg==Zg=="), "not base64");
}

} // namespace
} // namespace leafwrap::test
