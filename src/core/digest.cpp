#include "leafwrap/core/digest.hpp"

#include "leafwrap/core/parallel.hpp"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace leafwrap {

Digest& Digest::add(std::string_view bytes) {
    // Long items are hashed in blocks, so that every core can take some.
    constexpr std::size_t block = 1 << 20;
    add(bytes.size());
    const auto hash = [&](std::size_t begin, std::size_t end) -> std::uint64_t {
        return XXH3_64bits(bytes.data() + begin, end - begin);
    };
    for (const std::uint64_t each : parallel_runs(bytes.size(), block, hash)) {
        add(each);
    }
    return *this;
}

Digest& Digest::add(std::uint64_t number) {
    value_ = XXH3_64bits_withSeed(&number, sizeof number, value_);
    return *this;
}

std::string Digest::hex() const { return fmt::format("{:016x}", value_); }

} // namespace leafwrap
