#include "leafwrap/core/array.hpp"

#include <numeric>

namespace leafwrap {

Bytes to_bytes(std::string text) {
    const auto held = std::make_shared<const std::string>(std::move(text));
    return {held, *held};
}

std::size_t byte_count(const Rope& rope) {
    return std::accumulate(rope.begin(), rope.end(), std::size_t{0},
                           [](std::size_t sum, const Bytes& piece) { return sum + piece.size(); });
}

Bytes flatten(const Rope& rope) {
    if (rope.size() == 1) {
        return rope.front();
    }
    Buffer<char> whole(byte_count(rope));
    char* next = whole.data();
    for (const Bytes& piece : rope) {
        next = std::copy(piece.begin(), piece.end(), next);
    }
    return whole;
}

} // namespace leafwrap
