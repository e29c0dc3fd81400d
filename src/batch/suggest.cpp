#include "leafwrap/batch/config.hpp"
#include "leafwrap/core/glob.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace leafwrap {
namespace {

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
            diagonal = std::exchange(row[j + 1], std::min({replaced, row[j] + 1, row[j + 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

std::string suggest(std::string_view wrong, const std::vector<std::string>& names) {
    constexpr std::size_t longest_list = 8;
    if (names.empty()) {
        return "; there are none";
    }
    const std::string folded = fold_case(wrong);
    const auto distance = [&](const std::string& name) { return edit_distance(folded, name); };
    const std::string& nearest =
        *std::min_element(names.begin(), names.end(),
                          [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
    if (2 * distance(nearest) > nearest.size() + 1 && names.size() <= longest_list) {
        return fmt::format("; use one of {}", fmt::join(names, ", "));
    }
    return fmt::format("; did you mean \"{}\"?", nearest);
}

} // namespace leafwrap
