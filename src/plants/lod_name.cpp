#include "leafwrap/plants/lod_name.hpp"

#include "leafwrap/core/glob.hpp"

#include <algorithm>
#include <charconv>

namespace leafwrap {
namespace {

constexpr std::string_view separators = "_-. :|";
/// No chain of LODs is longer: a greater number is a size or a serial number.
constexpr int last_level = 99;

bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }

/// Whether "lod" at `at` is a word of its own, as in "oak_lod" and "OakLOD" but not in "clod".
/// A level glued to a word in the same case ("oaklod1") counts, since few other words end so.
bool starts_word(std::string_view name, std::string_view folded, std::size_t at) {
    if (at == 0 || !is_lower(folded[at - 1]) || (is_upper(name[at]) && is_lower(name[at - 1]))) {
        return true;
    }
    std::size_t start = at;
    while (start > 0 && is_lower(folded[start - 1]) &&
           !(is_upper(name[start]) && is_lower(name[start - 1]))) {
        --start;
    }
    const std::string_view word = folded.substr(start, at + 3 - start);
    return word != "clod" && word != "plod" && !word.ends_with("dirtclod");
}

std::string_view trim(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(separators)));
    return text.substr(0, text.find_last_not_of(separators) + 1);
}

} // namespace

std::optional<LodName> parse_lod_name(std::string_view name) {
    const std::string folded = fold_case(name);
    for (std::size_t at = folded.rfind("lod"); at != std::string::npos;
         at = at == 0 ? std::string::npos : folded.rfind("lod", at - 1)) {
        std::size_t digits = at + 3;
        if (digits < folded.size() &&
            std::string_view("_- ").find(folded[digits]) != std::string::npos) {
            ++digits;
        }
        unsigned level = 0;
        const char* const end = folded.data() + folded.size();
        const auto number = std::from_chars(folded.data() + digits, end, level);
        if (number.ec != std::errc() || level > last_level || !starts_word(name, folded, at)) {
            continue;
        }
        const std::string_view before = trim(std::string_view(folded).substr(0, at));
        const std::string_view after = trim(std::string_view(number.ptr, end));
        std::string stem(before);
        stem.append(before.empty() || after.empty() ? "" : "_").append(after);
        return LodName{stem, static_cast<int>(level)};
    }
    return std::nullopt;
}

} // namespace leafwrap
