#pragma once

#include "leafwrap/core/array.hpp"

#include <fast_float/fast_float.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// The syntax that OBJ and MTL share. A statement is a line, joined to the next by a final
/// backslash. Every `text` here ends in a line break, which is what stops each scan.
namespace leafwrap::obj {

/// A place in the text.
using Offset = std::uint32_t;

constexpr bool is_break(char letter) { return letter == '\n' || letter == '\r'; }
constexpr bool is_blank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ' && !is_break(letter);
}

/// The first line's ending, or LF if there is none.
std::string_view line_ending(std::string_view bytes);
Bytes with_final_break(const Bytes& bytes);

/// After the byte order mark, if there is one.
std::size_t first_statement(std::string_view text);
/// The end of the statement that starts at `start`, with its line break.
std::size_t next_statement(std::string_view text, std::size_t start);
/// The start of some statement soon after `anywhere`, or the end of the text.
std::size_t statement_after(std::string_view text, std::size_t anywhere);

/// Throws an input Error that names and quotes the statement at `start`.
[[noreturn]] void fail_at(std::string_view text, std::size_t start, std::string_view fault);

/// A name with its continued lines joined.
std::string unfold(std::string_view name);
/// A file's name as SideFileReader takes it: no quotes, and forward slashes.
std::string to_path(std::string_view name);

/// Reads one statement from left to right.
class Words {
public:
    Words(std::string_view text, std::size_t at)
        : at_(text.data() + at), end_(text.data() + text.size()) {}

    const char* place() const { return at_; }

    /// Moves to the next word, if there is one before a comment or the statement's end.
    bool more() {
        skip_blanks();
        return !is_break(*at_) && *at_ != '#';
    }

    bool at_word_end() const { return ends_word(at_); }

    /// Empty if there is none.
    std::string_view word() {
        skip_blanks();
        const char* start = at_;
        while (!at_word_end()) {
            ++at_;
        }
        return {start, at_};
    }

    /// Nothing, and no step is taken, if the next word is not a number.
    std::optional<float> number() {
        skip_blanks();
        float value = 0;
        const auto [end, error] = fast_float::from_chars(at_ + (*at_ == '+' ? 1 : 0), end_, value);
        if (error == std::errc::invalid_argument || !ends_word(end)) {
            return std::nullopt;
        }
        at_ = end;
        return value;
    }

    /// The signed digits right here: 0 if there are none, and past any count if they are too many.
    std::int64_t index() {
        constexpr std::int64_t too_large = std::int64_t{1} << 40;
        const bool negative = take('-');
        if (!negative) {
            take('+');
        }
        std::int64_t value = 0;
        for (; *at_ >= '0' && *at_ <= '9' && value < too_large; ++at_) {
            value = 10 * value + (*at_ - '0');
        }
        return negative ? -value : value;
    }

    /// Steps over an index that is known to be sound, or over nothing.
    void skip_index() {
        while ((*at_ >= '0' && *at_ <= '9') || *at_ == '-' || *at_ == '+') {
            ++at_;
        }
    }

    bool take(char letter) {
        if (*at_ != letter) {
            return false;
        }
        ++at_;
        return true;
    }

    /// The rest of the statement without its comment. "Material #25" and "leaf#2" are names.
    std::string_view name();

private:
    /// The start of the next line if `backslash` continues its own, else null.
    const char* continuation(const char* backslash) const;

    bool ends_word(const char* at) const {
        return static_cast<unsigned char>(*at) <= ' ' || *at == '#' ||
               (*at == '\\' && continuation(at) != nullptr);
    }

    void skip_blanks() {
        while (true) {
            while (is_blank(*at_)) {
                ++at_;
            }
            const char* next_line = *at_ == '\\' ? continuation(at_) : nullptr;
            if (next_line == nullptr) {
                return;
            }
            at_ = next_line;
        }
    }

    const char* at_;
    const char* end_;
};

} // namespace leafwrap::obj
