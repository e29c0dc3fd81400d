#include "page_payload.hpp"

#include "deflate.hpp"
#include "leafwrap/core/digest.hpp"

#include <algorithm>
#include <cmath>

namespace leafwrap::page {
namespace {

/// The difference of two such values still fits in 32 bits with its sign.
constexpr double largest_value = 1 << 29;

/// Small changes of either sign take one byte.
void append_zigzag_varint(std::string& bytes, std::int32_t change) {
    auto code =
        (static_cast<std::uint32_t>(change) << 1) ^ static_cast<std::uint32_t>(change >> 31);
    for (; code > 0x7F; code >>= 7) {
        bytes.push_back(static_cast<char>(code | 0x80));
    }
    bytes.push_back(static_cast<char>(code));
}

} // namespace

std::int32_t quantize(double value, double step) {
    const double steps = std::clamp(std::rint(value / step), -largest_value, largest_value);
    return std::isnan(steps) ? 0 : static_cast<std::int32_t>(steps);
}

Span Payload::add_bytes(std::string_view bytes) {
    const auto [entry, is_new] =
        by_digest_.try_emplace(Digest().add(bytes).value(), Span{bytes_.size(), bytes.size()});
    if (is_new) {
        bytes_ += bytes;
    }
    return entry->second;
}

Table Payload::add_table(const Rows& rows, std::size_t first, std::size_t width, double step) {
    std::string bytes;
    for (std::size_t column = first; column < first + width; ++column) {
        std::int32_t above = 0;
        for (std::size_t at = column; at < rows.values.size(); at += rows.width) {
            append_zigzag_varint(bytes, rows.values[at] - above);
            above = rows.values[at];
        }
    }
    return {.bytes = add_bytes(bytes), .count = rows.count(), .width = width, .step = step};
}

std::string Payload::deflated() const { return deflate(bytes_); }

} // namespace leafwrap::page
