#include "numbers.hpp"

#include "damaged.hpp"
#include "deflate.hpp"
#include "leafwrap/core/parallel.hpp"

#include <fast_float/fast_float.h>
#include <fmt/compile.h>

#include <algorithm>
#include <bit>

#include <limits>

namespace leafwrap::fbx {
namespace {

static_assert(std::endian::native == std::endian::little, "arrays are read as they are stored");

using Encoding = Numbers::Encoding;

/// Keeps lines under the 2,000 or so characters at which the FBX SDK wraps its own.
constexpr std::size_t numbers_per_line = 72;

/// Calls `body` with a zero of the C++ type for an element type.
template <class Body>
auto with_element_type(char type, const Body& body) {
    switch (type) {
    case 'd':
        return body(double{});
    case 'f':
        return body(float{});
    case 'l':
        return body(std::int64_t{});
    case 'i':
        return body(std::int32_t{});
    default:
        return body(std::uint8_t{});
    }
}

template <class To, class From>
Array<To> convert(const Array<From>& from) {
    if constexpr (std::is_same_v<To, From>) {
        return from;
    } else {
        Buffer<To> to(from.size());
        parallel_each(from.size(), 16 * light_grain, [&](std::size_t i) {
            if constexpr (std::is_integral_v<To>) {
                const auto number = static_cast<double>(from[i]);
                const bool fits = number >= static_cast<double>(std::numeric_limits<To>::min()) &&
                                  number < static_cast<double>(std::numeric_limits<To>::max()) + 1;
                if (!fits) {
                    fail_damaged("an array of indices holds {}", number);
                }
            }
            to[i] = static_cast<To>(from[i]);
        });
        return to;
    }
}

/// The kept elements of an array that is not text, aligned.
Bytes unpack(const Numbers& numbers) {
    const std::size_t width = element_size(numbers.type);
    if (numbers.kept == 0 || numbers.encoding == Encoding::fresh) {
        return numbers.data.slice(0, numbers.kept * width);
    }
    if (numbers.encoding == Encoding::plain) {
        return Buffer<char>(numbers.data.begin(), numbers.data.begin() + numbers.kept * width);
    }
    return inflate_stream(numbers.data, numbers.stored * width).slice(0, numbers.kept * width);
}

/// The kept elements as they are to be stored, in one piece.
BinaryArray encode_kept(const Numbers& numbers) {
    const std::size_t size = numbers.kept * element_size(numbers.type);
    if (numbers.encoding == Encoding::plain) {
        return {false, {numbers.data.slice(0, size)}};
    }
    if (numbers.encoding == Encoding::deflated) {
        if (const std::optional<Bytes> stream =
                numbers.kept == numbers.stored ? numbers.data : cut_stream(numbers.data, size)) {
            return {true, {*stream}};
        }
    }
    const Bytes raw = unpack(numbers);
    const std::optional<Bytes> stream = deflate_if_worthwhile(raw);
    return {stream.has_value(), {stream.value_or(raw)}};
}

/// Steps through the numbers of an array's text: " { a: 1,2,3 }".
class Words {
public:
    explicit Words(std::string_view text) : text_(text) {}

    /// Empty at the closing brace, with which the text ends.
    std::string_view next() {
        std::size_t start = end_;
        while (text_[start] != '}') {
            if (text_[start] == ';') {
                start = std::min(text_.find('\n', start), text_.size() - 1);
            } else if (text_.substr(start, 2) == "a:") {
                start += 2;
            } else if (ends_word(text_[start])) {
                ++start;
            } else {
                for (end_ = start; !ends_word(text_[end_]); ++end_) {
                }
                return text_.substr(start, end_ - start);
            }
        }
        return {};
    }

    /// Steps over `count` numbers, and gives the offset just after the last.
    std::size_t skip(std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            next();
        }
        return end_;
    }

private:
    static bool ends_word(char c) {
        return static_cast<unsigned char>(c) <= ' ' || c == ',' || c == ';' || c == '{' || c == '}';
    }

    std::string_view text_;
    std::size_t end_ = 0;
};

Array<double> parse_kept(const Numbers& numbers) {
    Words words(as_text(numbers.data));
    Buffer<double> parsed(numbers.stored);
    for (double& slot : parsed) {
        const std::string_view word = words.next();
        const std::optional<double> number = parse_number(word);
        if (word.empty()) {
            fail_damaged("an array holds fewer than its {} numbers", numbers.stored);
        }
        if (!number) {
            fail_damaged("an array of numbers holds '{}'", word.substr(0, 20));
        }
        slot = *number;
    }
    if (!words.next().empty()) {
        fail_damaged("an array holds more than its {} numbers", numbers.stored);
    }
    parsed.resize(numbers.kept);
    return parsed;
}

template <class T>
Array<T> read_kept(const Numbers& numbers) {
    if (numbers.encoding == Encoding::text) {
        return convert<T>(parse_kept(numbers));
    }
    return with_element_type(
        numbers.type, [&](auto zero) { return convert<T>(unpack(numbers).as<decltype(zero)>()); });
}

template <class T>
Array<T> read_as(const Numbers& numbers) {
    Array<T> kept = read_kept<T>(numbers);
    if (numbers.added.empty()) {
        return kept;
    }
    return flatten({kept.template as<char>(), convert<T>(numbers.added).template as<char>()})
        .template as<T>();
}

/// Each number in the fewest digits that read back as the same double.
Rope format_numbers(const Array<double>& numbers, bool follow_others, std::string_view newline) {
    return parallel_runs(numbers.size(), light_grain, [&](std::size_t begin, std::size_t end) {
        fmt::memory_buffer text;
        for (std::size_t i = begin; i < end; ++i) {
            if (follow_others || i > 0) {
                text.push_back(',');
                if (i % numbers_per_line == 0) {
                    text.append(newline);
                }
            }
            fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), numbers[i]);
        }
        return to_bytes(fmt::to_string(text));
    });
}

} // namespace

std::size_t element_size(char type) {
    return std::string_view("bcilfd").find(type) == std::string_view::npos
               ? 0
               : with_element_type(type, [](auto zero) { return sizeof(zero); });
}

Array<double> read_doubles(const Numbers& numbers) { return read_as<double>(numbers); }

Array<std::int32_t> read_integers(const Numbers& numbers) { return read_as<std::int32_t>(numbers); }

BinaryArray encode_binary(const Numbers& numbers) {
    if (!numbers.changed()) {
        return {numbers.encoding == Encoding::deflated, {numbers.data}};
    }
    BinaryArray array = encode_kept(numbers);
    const Bytes more = with_element_type(numbers.type, [&](auto zero) {
        return convert<decltype(zero)>(numbers.added).template as<char>();
    });
    if (array.deflated && !more.empty()) {
        array.data =
            extend_stream(array.data.front(), numbers.kept * element_size(numbers.type), more);
    } else {
        array.data.push_back(more);
    }
    return array;
}

Rope encode_text(const Numbers& numbers, std::string_view line_break) {
    if (!numbers.changed()) {
        return {numbers.data};
    }
    const std::string_view newline = line_break.substr(0, line_break.find('\n') + 1);
    Rope rope = format_numbers(numbers.added, numbers.kept > 0, newline);
    if (numbers.encoding == Encoding::fresh) {
        const Rope kept = format_numbers(read_kept<double>(numbers), false, newline);
        rope.insert(rope.begin(), kept.begin(), kept.end());
        rope.insert(rope.begin(), to_bytes(fmt::format(" {{{}\ta: ", line_break)));
        rope.push_back(to_bytes(fmt::format("{}}}", line_break)));
        return rope;
    }
    Words words(as_text(numbers.data));
    const std::size_t kept_end =
        numbers.kept > 0 ? words.skip(numbers.kept) : as_text(numbers.data).find(':') + 1;
    const std::size_t stored_end = std::max(kept_end, words.skip(numbers.stored - numbers.kept));
    rope.insert(rope.begin(), numbers.data.slice(0, kept_end));
    rope.push_back(numbers.data.slice(stored_end, numbers.data.size() - stored_end));
    return rope;
}

std::optional<double> parse_number(std::string_view word) {
    if (word.starts_with('+')) {
        word.remove_prefix(1);
    }
    double number = 0;
    const char* start = word.data();
    const char* end = start + word.size();
    const auto result = fast_float::from_chars(start, end, number);
    if (result.ec == std::errc::invalid_argument) {
        return std::nullopt;
    }
    if (result.ptr == end) {
        return number;
    }
    return *result.ptr == '#' ? std::optional(std::numeric_limits<double>::quiet_NaN())
                              : std::nullopt;
}

} // namespace leafwrap::fbx
