#include "codec.hpp"

#include <algorithm>

namespace leafwrap::raw {
namespace {

constexpr unsigned packed_bits = 10;

std::size_t shift_of_byte(std::size_t byte, std::size_t bytes, std::endian order) {
    return 8 * (order == std::endian::little ? byte : bytes - 1 - byte);
}

} // namespace

std::uint64_t load_unsigned(const char* at, std::size_t bytes, std::endian order) {
    std::uint64_t value = 0;
    for (std::size_t byte = 0; byte < bytes; ++byte) {
        value |= std::uint64_t{static_cast<unsigned char>(at[byte])}
                 << shift_of_byte(byte, bytes, order);
    }
    return value;
}

std::size_t Codec::bytes(int components) const {
    const Field last = field(components - 1);
    return last.offset + last.bytes;
}

Codec::Field Codec::field(int component) const {
    if (type_.bits == packed_bits) {
        return {0, 4, packed_bits * component, component == 3 ? 0x3U : 0x3FFU};
    }
    const std::size_t bytes = type_.bits / 8;
    return {component * bytes, bytes, 0, (std::uint64_t{1} << type_.bits) - 1};
}

float Codec::load(const char* vector, int component) const {
    const auto [offset, bytes, shift, mask] = field(component);
    const std::uint64_t code = (load_unsigned(vector + offset, bytes, order_) >> shift) & mask;
    if (type_.kind == VectorType::Kind::unorm) {
        return 2 * static_cast<float>(code) / static_cast<float>(mask) - 1;
    }
    if (type_.kind == VectorType::Kind::snorm) {
        const std::uint64_t largest = mask / 2;
        const auto value = static_cast<std::int64_t>(code > largest ? code - mask - 1 : code);
        return std::max(-1.0F, static_cast<float>(value) / static_cast<float>(largest));
    }
    if (bytes == sizeof(float)) {
        return std::bit_cast<float>(static_cast<std::uint32_t>(code));
    }
    return Eigen::numext::bit_cast<Eigen::half>(static_cast<std::uint16_t>(code));
}

void Codec::store(char* vector, int component, float value) const {
    const auto [offset, bytes, shift, mask] = field(component);
    const float clamped = std::clamp(value, -1.0F, 1.0F);
    std::uint64_t code = 0;
    if (type_.kind == VectorType::Kind::unorm) {
        code = std::lround((clamped + 1) / 2 * static_cast<float>(mask));
    } else if (type_.kind == VectorType::Kind::snorm) {
        code = std::llround(clamped * static_cast<float>(mask >> 1)) & mask;
    } else if (bytes == sizeof(float)) {
        code = std::bit_cast<std::uint32_t>(value);
    } else {
        code = Eigen::numext::bit_cast<std::uint16_t>(Eigen::half(value));
    }
    char* at = vector + offset;
    const std::uint64_t other_bits = load_unsigned(at, bytes, order_) & ~(mask << shift);
    const std::uint64_t word = other_bits | (code << shift);
    for (std::size_t byte = 0; byte < bytes; ++byte) {
        at[byte] = static_cast<char>(word >> shift_of_byte(byte, bytes, order_));
    }
}

} // namespace leafwrap::raw
