#pragma once

#include "leafwrap/core/array.hpp"

#include <cstdint>
#include <optional>

namespace leafwrap::fbx {

/// An array of numbers: the first `kept` of those that the file stores, then `added`. Nothing is
/// decoded until it is read, and an array that is not changed is written as the bytes it came as.
struct Numbers {
    enum class Encoding : std::uint8_t {
        plain,
        deflated,
        text,  ///< `data` runs from after "*count" through the closing brace.
        fresh, ///< Not from the file: `data` is plain and aligned.
    };

    /// The binary element type: one of "bcilfd".
    char type = 'd';
    Encoding encoding = Encoding::fresh;
    Bytes data;
    std::size_t stored = 0;
    std::size_t kept = 0;
    /// What twins add. Doubles hold every index and weight exactly.
    Array<double> added;

    std::size_t size() const { return kept + added.size(); }
    bool changed() const { return encoding == Encoding::fresh || kept != stored || !added.empty(); }
};

/// In bytes, or 0 if `type` is no array's.
std::size_t element_size(char type);

/// Both throw an input Error if the stored data is damaged.
Array<double> read_doubles(const Numbers& numbers);
Array<std::int32_t> read_integers(const Numbers& numbers);

struct BinaryArray {
    bool deflated = false;
    Rope data;
};
/// An array that loses what was once added to it gets back the bytes that it had before.
BinaryArray encode_binary(const Numbers& numbers);

/// What follows "*count" in an ASCII file. `line_break` is a newline with the record's indent.
Rope encode_text(const Numbers& numbers, std::string_view line_break);

/// A whole word of an ASCII file as a number. Windows' spellings such as "-1.#IND" are NaN.
std::optional<double> parse_number(std::string_view word);

} // namespace leafwrap::fbx
