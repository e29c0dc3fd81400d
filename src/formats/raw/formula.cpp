#include "formula.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace leafwrap::raw {
namespace {

/// Below this, doubles hold whole numbers exactly, and unlike integers they cannot wrap around.
constexpr double largest_value = 0x1p52;

/// Multiplies a term by a name, a decimal number or a hexadecimal one.
bool multiply(Formula::Term& term, std::string_view word) {
    word.remove_prefix(std::min(word.size(), word.find_first_not_of(" \t")));
    word = word.substr(0, word.find_last_not_of(" \t") + 1);
    if (word.empty()) {
        return false;
    }
    if (word.front() < '0' || word.front() > '9') {
        term.names.emplace_back(word);
        return true;
    }
    const bool hexadecimal = word.starts_with("0x");
    const char* last = word.data() + word.size();
    std::uint32_t number = 0;
    const auto [end, error] =
        std::from_chars(word.data() + (hexadecimal ? 2 : 0), last, number, hexadecimal ? 16 : 10);
    if (error != std::errc() || end != last ||
        std::abs(static_cast<double>(term.factor) * number) > largest_value) {
        return false;
    }
    term.factor *= number;
    return true;
}

} // namespace

Formula constant(std::int64_t value) { return {{{.factor = value}}}; }

std::optional<Formula> parse_formula(std::string_view text) {
    Formula formula = constant(1);
    while (true) {
        const std::size_t sign = text.find_first_of("+-*");
        if (!multiply(formula.terms.back(), text.substr(0, sign))) {
            return std::nullopt;
        }
        if (sign == std::string_view::npos) {
            return formula;
        }
        if (text[sign] != '*') {
            formula.terms.push_back({.factor = text[sign] == '+' ? 1 : -1});
        }
        text.remove_prefix(sign + 1);
    }
}

std::optional<std::uint64_t>
evaluate(const Formula& formula, const std::function<std::uint64_t(const std::string&)>& value_of) {
    double sum = 0;
    for (const Formula::Term& term : formula.terms) {
        auto product = static_cast<double>(term.factor);
        for (const std::string& name : term.names) {
            product *= static_cast<double>(value_of(name));
        }
        sum += product;
        if (std::isnan(sum) || std::max(std::abs(product), std::abs(sum)) > largest_value) {
            return std::nullopt;
        }
    }
    return sum < 0 ? std::nullopt : std::optional(static_cast<std::uint64_t>(sum));
}

} // namespace leafwrap::raw
