#include "fuzz/whole_bake.hpp"
#include "leafwrap/core/platform.hpp"

#include <gtest/gtest.h>

namespace leafwrap::test {
namespace {

class Replay : public testing::TestWithParam<std::string> {};

/// A parser's folder holds its seeds, and each input with which the fuzzer found a fault.
TEST_P(Replay, EveryInputBakesOrIsRefused) {
    const auto folder =
        std::filesystem::path(LEAFWRAP_SOURCE_DIR) / "tests/fuzz/inputs" / GetParam();
    ASSERT_FALSE(std::filesystem::is_empty(folder));
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        EXPECT_EQ(whole_bake(GetParam(), as_text(platform::read_file(entry))), "") << entry.path();
    }
}

INSTANTIATE_TEST_SUITE_P(Parsers, Replay,
                         testing::Values("gltf", "fbx", "fbx-ascii", "obj", "layout"));

} // namespace
} // namespace leafwrap::test
