#pragma once

#include "leafwrap/core/array.hpp"

#include <cstdint>
#include <unordered_map>

namespace leafwrap::page {

struct Span {
    std::size_t offset = 0;
    std::size_t size = 0;
};

/// `count` rows of `width` numbers, each a multiple of `step`.
struct Table {
    Span bytes;
    std::size_t count = 0;
    std::size_t width = 0;
    double step = 1;
};

/// Rows of whole numbers, one after another.
struct Rows {
    std::size_t width = 0;
    Buffer<std::int32_t> values;

    std::size_t count() const { return values.size() / width; }
};

/// The nearest whole number of steps, within what a table can hold. NaN gives 0.
std::int32_t quantize(double value, double step);

/// The page's binary data. What is added twice is stored once.
class Payload {
public:
    Span add_bytes(std::string_view bytes);

    /// Stores `width` columns from `first` on. readTable in viewer/manifest.js is the inverse.
    Table add_table(const Rows& rows, std::size_t first, std::size_t width, double step);

    /// All that was added, in zlib's format.
    std::string deflated() const;

private:
    std::string bytes_;
    std::unordered_map<std::uint64_t, Span> by_digest_;
};

} // namespace leafwrap::page
