#include "leafwrap/core/base64.hpp"

#include <array>
#include <cstdint>

namespace leafwrap {
namespace {

constexpr std::string_view digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr auto digit_values = [] {
    std::array<int, 256> values{};
    values.fill(-1);
    for (int value = 0; value < 64; ++value) {
        values.at(static_cast<unsigned char>(digits[value])) = value;
    }
    return values;
}();

} // namespace

std::string to_base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    char* next = text.data();
    std::uint32_t bits = 0;
    int held = 0;
    for (const char byte : bytes) {
        bits = bits << 8 | static_cast<unsigned char>(byte);
        for (held += 8; held >= 6; held -= 6) {
            *next++ = digits[bits >> (held - 6) & 63];
        }
    }
    if (held > 0) {
        *next = digits[bits << (6 - held) & 63];
    }
    return text;
}

std::optional<Bytes> from_base64(std::string_view text) {
    text = text.substr(0, text.find_last_not_of("=\r\n") + 1);
    Buffer<char> bytes(text.size() * 3 / 4);
    char* next = bytes.data();
    std::uint32_t bits = 0;
    int held = 0;
    for (const char digit : text) {
        const int value = digit_values[static_cast<unsigned char>(digit)];
        if (value >= 0) {
            bits = bits << 6 | value;
            held += 6;
            if (held >= 8) {
                held -= 8;
                *next++ = static_cast<char>(bits >> held);
            }
        } else if (digit != '\r' && digit != '\n') {
            return std::nullopt;
        }
    }
    bytes.resize(next - bytes.data());
    return Bytes(std::move(bytes));
}

} // namespace leafwrap
