#include "text.hpp"

#include "leafwrap/core/error.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace leafwrap::obj {
namespace {

/// The first CR or LF from `at` on. Every byte of a file passes through here, so it tests eight
/// at a time for one that is no greater than CR.
std::size_t find_break(std::string_view text, std::size_t at) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    while (at + sizeof(std::uint64_t) <= text.size()) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, text.data() + at, sizeof bytes);
        const std::uint64_t low = (bytes - each_byte * ('\r' + 1)) & ~bytes & (each_byte * 0x80);
        if (low == 0) {
            at += sizeof bytes;
            continue;
        }
        at += std::countr_zero(low) / 8;
        if (is_break(text[at])) {
            return at;
        }
        ++at;
    }
    return text.find_first_of("\r\n", at);
}

std::size_t after_break(std::string_view text, std::size_t at) {
    return at + (text[at] == '\r' && at + 1 < text.size() && text[at + 1] == '\n' ? 2 : 1);
}

bool ends_in_backslash(std::string_view line) {
    while (!line.empty() && is_blank(line.back())) {
        line.remove_suffix(1);
    }
    return line.ends_with('\\');
}

} // namespace

std::string_view line_ending(std::string_view bytes) {
    const std::size_t at = find_break(bytes, 0);
    return at == std::string_view::npos ? "\n" : bytes.substr(at, after_break(bytes, at) - at);
}

Bytes with_final_break(const Bytes& bytes) {
    if (!bytes.empty() && is_break(as_text(bytes).back())) {
        return bytes;
    }
    return flatten({bytes, to_bytes(std::string(line_ending(as_text(bytes))))});
}

std::size_t first_statement(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    return text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

std::size_t next_statement(std::string_view text, std::size_t start) {
    while (true) {
        const std::size_t end = find_break(text, start);
        const std::string_view line = text.substr(start, end - start);
        start = after_break(text, end);
        // A comment may end in a Windows folder's name, so it continues nothing.
        if (!ends_in_backslash(line) || line.find('#') != std::string_view::npos ||
            start == text.size()) {
            return start;
        }
    }
}

std::size_t statement_after(std::string_view text, std::size_t anywhere) {
    if (anywhere >= text.size()) {
        return text.size();
    }
    // Whether or not the next line starts a statement, it ends where its statement does.
    const std::size_t line = after_break(text, find_break(text, anywhere));
    return line == text.size() ? line : next_statement(text, line);
}

void fail_at(std::string_view text, std::size_t start, std::string_view fault) {
    constexpr std::size_t quoted_bytes = 60;
    std::size_t number = 1;
    for (std::size_t at = find_break(text, 0); at < start;
         at = find_break(text, after_break(text, at))) {
        ++number;
    }
    std::string quote(text.substr(start, std::min(find_break(text, start) - start, quoted_bytes)));
    std::replace_if(
        quote.begin(), quote.end(), [](char letter) { return letter < ' ' || letter > '~'; }, ' ');
    fail(Error::Kind::input, "line {} ('{}') {}", number, quote, fault);
}

std::string unfold(std::string_view name) {
    std::string joined;
    for (std::size_t end = name.find_first_of("\r\n"); end != std::string_view::npos;
         end = name.find_first_of("\r\n")) {
        joined += name.substr(0, name.rfind('\\', end));
        name.remove_prefix(after_break(name, end));
    }
    return joined.append(name);
}

std::string to_path(std::string_view name) {
    if (name.size() >= 2 && name.front() == '"' && name.back() == '"') {
        name = name.substr(1, name.size() - 2);
    }
    std::string path = unfold(name);
    std::replace(path.begin(), path.end(), '\\', '/');
    return path;
}

const char* Words::continuation(const char* backslash) const {
    const char* at = backslash + 1;
    while (is_blank(*at)) {
        ++at;
    }
    if (!is_break(*at)) {
        return nullptr;
    }
    at += after_break({at, end_}, 0);
    return at == end_ ? nullptr : at;
}

std::string_view Words::name() {
    skip_blanks();
    const char* start = at_;
    const char* end = at_;
    while (!is_break(*at_)) {
        if (*at_ == '#' && (at_ == start ? is_blank(at_[1]) : at_[1] < '0' || at_[1] > '9')) {
            break;
        }
        while (!at_word_end() || *at_ == '#') {
            ++at_;
        }
        end = at_;
        skip_blanks();
    }
    return {start, end};
}

} // namespace leafwrap::obj
