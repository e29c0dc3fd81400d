#include "leafwrap/core/glob.hpp"

#include <algorithm>
#include <vector>

namespace leafwrap {
namespace {

/// For the letters that take two bytes in UTF-8, whose lower case does too.
char32_t lower_case(char32_t letter) {
    const auto within = [&](char32_t first, char32_t last) {
        return letter >= first && letter <= last;
    };
    if ((within(0xC0, 0xDE) && letter != 0xD7) || within(0x391, 0x3AB) || within(0x410, 0x42F)) {
        return letter + 0x20;
    }
    if (within(0x400, 0x40F)) {
        return letter + 0x50;
    }
    // These blocks alternate between capitals and their small letters.
    if (within(0x100, 0x12F) || within(0x132, 0x137) || within(0x14A, 0x177) ||
        within(0x218, 0x21B) || within(0x48A, 0x4BF)) {
        return letter | 1U;
    }
    if (within(0x139, 0x148) || within(0x179, 0x17E)) {
        return letter + (letter & 1U);
    }
    return letter;
}

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

/// Each character's bytes. UTF-8 sorts as its code points do, so these serve for ranges too.
using Characters = std::vector<std::string_view>;

Characters split_characters(std::string_view text) {
    Characters characters;
    while (!text.empty()) {
        const auto size = static_cast<std::size_t>(
            std::find_if_not(text.begin() + 1, text.end(), continues_character) - text.begin());
        characters.push_back(text.substr(0, size));
        text.remove_prefix(size);
    }
    return characters;
}

/// The place of the `]` that ends a set opened at `at`, or `at` if no set starts there.
std::size_t set_end(const Characters& glob, std::size_t at) {
    if (glob[at] == "[" && at + 2 < glob.size()) {
        for (std::size_t end = at + (glob[at + 1] == "!" ? 3 : 2); end < glob.size(); ++end) {
            if (glob[end] == "]") {
                return end;
            }
        }
    }
    return at;
}

bool in_set(const Characters& glob, std::size_t open, std::size_t close, std::string_view item) {
    const bool negated = glob[open + 1] == "!";
    for (std::size_t at = open + (negated ? 2 : 1); at < close; ++at) {
        const std::string_view low = glob[at];
        if (at + 2 < close && glob[at + 1] == "-") {
            at += 2;
        }
        if (item >= low && item <= glob[at]) {
            return !negated;
        }
    }
    return negated;
}

/// Tracks every prefix of the text that the glob has matched so far, so it never backtracks.
bool matches(std::string_view pattern, std::string_view subject, std::string_view separator) {
    const std::string folded_glob = fold_case(pattern);
    const std::string folded_text = fold_case(subject);
    if (folded_glob == folded_text) {
        return true;
    }
    const Characters glob = split_characters(folded_glob);
    const Characters text = split_characters(folded_text);
    std::vector<bool> reached(text.size() + 1, false);
    reached[0] = true;
    for (std::size_t at = 0; at < glob.size(); ++at) {
        if (glob[at] == "*") {
            const bool deep = at + 1 < glob.size() && glob[at + 1] == "*";
            const bool folders = deep && at + 2 < glob.size() && glob[at + 2] == separator;
            at += (deep ? 1 : 0) + (folders ? 1 : 0);
            bool running = false;
            for (std::size_t size = 1; size <= text.size(); ++size) {
                const bool crosses = text[size - 1] == separator;
                running = (running || reached[size - 1]) && (deep || !crosses);
                reached[size] = reached[size] || (running && (crosses || !folders));
            }
            continue;
        }
        const std::size_t end = set_end(glob, at);
        const auto accepts = [&](std::string_view item) {
            if (end > at) {
                return item != separator && in_set(glob, at, end, item);
            }
            return glob[at] == "?" ? item != separator : item == glob[at];
        };
        for (std::size_t size = text.size(); size > 0; --size) {
            reached[size] = reached[size - 1] && accepts(text[size - 1]);
        }
        reached[0] = false;
        at = end;
    }
    return reached.back();
}

} // namespace

std::string fold_case(std::string_view text) {
    std::string folded(text);
    for (std::size_t at = 0; at < folded.size(); ++at) {
        const char byte = folded[at];
        if (byte >= 'A' && byte <= 'Z') {
            folded[at] = static_cast<char>(byte - 'A' + 'a');
        } else if ((byte & 0xE0) == 0xC0 && continues_character(folded[at + 1])) {
            const char32_t letter = lower_case((byte & 0x1F) << 6 | (folded[at + 1] & 0x3F));
            folded[at] = static_cast<char>(0xC0 | letter >> 6);
            folded[++at] = static_cast<char>(0x80 | (letter & 0x3F));
        }
    }
    return folded;
}

bool name_matches(std::string_view glob, std::string_view name) { return matches(glob, name, ""); }

bool path_matches(std::string_view glob, std::string_view path) { return matches(glob, path, "/"); }

} // namespace leafwrap
