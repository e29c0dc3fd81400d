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
    for (std::size_t at = 0; at < bytes.size(); at += 3, next += 4) {
        const std::size_t left = bytes.size() - at;
        const auto byte = [&](std::size_t i) -> std::uint32_t {
            return i < left ? static_cast<unsigned char>(bytes[at + i]) : 0;
        };
        const std::uint32_t bits = byte(0) << 16 | byte(1) << 8 | byte(2);
        for (std::size_t i = 0; i < 4; ++i) {
            next[i] = i <= left ? digits[bits >> (18 - 6 * i) & 63] : '=';
        }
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
