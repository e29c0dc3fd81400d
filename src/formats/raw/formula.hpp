#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace leafwrap::raw {

/// A sum of products of whole numbers and names: "48 + vertex_count * 32". With no terms it is 0.
struct Formula {
    struct Term {
        std::int64_t factor = 1;
        std::vector<std::string> names;
    };
    std::vector<Term> terms;
};

Formula constant(std::int64_t value);

/// Nothing if the text is no formula.
std::optional<Formula> parse_formula(std::string_view text);

/// Nothing if the value is negative, or a step of it is far past the size of any file.
std::optional<std::uint64_t>
evaluate(const Formula& formula, const std::function<std::uint64_t(const std::string&)>& value_of);

} // namespace leafwrap::raw
