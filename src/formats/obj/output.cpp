#include "output.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <bit>

namespace leafwrap::obj {
namespace {

/// Blocks grow with what has been printed, so that little is left over at any size.
constexpr std::size_t smallest_block = 256;
constexpr std::size_t largest_block = 64 << 10;
constexpr std::size_t largest_arena_block = 4 << 20;

constexpr std::uint32_t eight_digit_limit = 100'000'000;
/// Room for any number, and for the eight bytes that are stored at its end.
constexpr std::size_t longest_number = 24;

/// The values of a number's eight decimal digits, one a byte and the first one lowest. Each step
/// divides several lanes at once by multiplying with a reciprocal.
std::uint64_t eight_digits(std::uint32_t number) {
    static_assert(std::endian::native == std::endian::little);
    const std::uint64_t fours = number / 10000 | std::uint64_t{number % 10000} << 32;
    const std::uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007F;
    const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const std::uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
    return tens | (twos - 10 * tens) << 8;
}

void store_digits(char* at, std::uint64_t digits) {
    digits |= 0x3030303030303030;
    std::memcpy(at, &digits, sizeof digits);
}

/// Nearly all of a normal's components take the first way, which is several times faster than a
/// search for the fewest digits. Floats are further apart than 1e-8 from 2^-3 up, and than 1e-10
/// from 2^-9 up, so that many decimals tell them apart.
char* print_float(char* at, float number) {
    const double size = std::abs(number);
    if (size < 0x1p-9 || size >= 1 || std::isnan(size)) {
        return fmt::format_to(at, FMT_COMPILE("{}"), number);
    }
    *at = '-';
    at += number < 0 ? 1 : 0;
    *at++ = '0';
    *at++ = '.';
    const bool small = size < 0x1p-3;
    auto decimals = static_cast<std::uint32_t>(std::llrint(size * (small ? 1e10 : 1e8)));
    if (small) {
        const std::uint32_t first_two = decimals / eight_digit_limit;
        *at++ = static_cast<char>('0' + first_two / 10);
        *at++ = static_cast<char>('0' + first_two % 10);
        decimals %= eight_digit_limit;
    }
    const std::uint64_t digits = eight_digits(decimals);
    store_digits(at, digits);
    return at + (8 - std::countl_zero(digits) / 8);
}

} // namespace

Arena::Block Arena::take(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    taken_ += bytes;
    if (rest_.room.size() < bytes) {
        const auto block = std::make_shared<Buffer<char>>(
            std::max(bytes, std::min(std::bit_ceil(taken_), largest_arena_block)));
        rest_ = {block, *block};
    }
    const std::span<char> room = rest_.room.first(bytes);
    rest_.room = rest_.room.subspan(bytes);
    return {rest_.owner, room};
}

void Output::add_integer(std::int64_t number) {
    make_room(longest_number);
    if (number <= 0 || number >= eight_digit_limit) {
        next_ = fmt::format_to(next_, FMT_COMPILE("{}"), number);
        return;
    }
    const std::uint64_t digits = eight_digits(static_cast<std::uint32_t>(number));
    const int leading_zeros = std::countr_zero(digits) / 8;
    store_digits(next_, digits >> 8 * leading_zeros);
    next_ += 8 - leading_zeros;
}

void Output::add_vector(const Vec3& vector) {
    make_room(3 * longest_number);
    char* at = next_;
    for (const float number : vector) {
        *at++ = ' ';
        at = print_float(at, number);
    }
    next_ = at;
}

Rope Output::finish() {
    close_piece();
    return std::move(rope_);
}

void Output::open_block(std::size_t bytes) {
    close_piece();
    block_ = arena_.take(
        std::max(bytes, std::clamp(2 * block_.room.size(), smallest_block, largest_block)));
    piece_ = next_ = block_.room.data();
    end_ = next_ + block_.room.size();
}

void Output::close_piece() {
    if (next_ != piece_) {
        rope_.emplace_back(block_.owner, std::span<const char>(piece_, next_));
        piece_ = next_;
    }
}

Rope concatenate(const std::vector<Rope>& ropes) {
    Rope whole;
    for (const Rope& rope : ropes) {
        whole.insert(whole.end(), rope.begin(), rope.end());
    }
    return whole;
}

} // namespace leafwrap::obj
