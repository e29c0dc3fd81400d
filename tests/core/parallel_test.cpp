#include "leafwrap/core/parallel.hpp"

#include <gmock/gmock.h>

#include <stdexcept>

namespace leafwrap::test {
namespace {

TEST(Parallel, RunsComeBackInOrder) {
    const auto runs = parallel_runs(10, 4, [](auto begin, auto end) { return 100 * begin + end; });
    EXPECT_THAT(runs, testing::ElementsAre(4, 408, 810));
}

TEST(Parallel, TheEarliestFailureIsTheOneSeen) {
    const auto fail_from_three = [](std::size_t index) {
        if (index >= 3) {
            throw std::runtime_error(std::to_string(index));
        }
    };
    EXPECT_THAT([&] { parallel_each(1000, 1, fail_from_three); },
                testing::ThrowsMessage<std::runtime_error>(testing::StrEq("3")));
}

} // namespace
} // namespace leafwrap::test
