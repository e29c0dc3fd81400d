#include "leafwrap/geometry/adjacency.hpp"

#include <algorithm>
#include <bit>

namespace leafwrap {
namespace {

constexpr std::uint32_t vacant = 0xFFFFFFFF;
constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15ULL;

/// An open-addressed set of item numbers, in borrowed memory.
class FirstSeen {
public:
    FirstSeen(Buffer<std::uint32_t>& slots, std::size_t items) : slots_(slots) {
        slots_.resize(std::bit_ceil(items + items / 2 + 2));
        std::fill(slots_.begin(), slots_.end(), vacant);
        shift_ = 64 - std::countr_zero(slots_.size());
    }

    /// An earlier item that `equals` accepts, or else `item`, which is then remembered.
    template <class Equals>
    std::uint32_t find(std::uint32_t item, std::uint64_t key, const Equals& equals) {
        const std::uint64_t mixed = key * golden_ratio;
        std::size_t slot = (mixed ^ mixed >> 32) * golden_ratio >> shift_;
        for (; slots_[slot] != vacant; slot = (slot + 1) & (slots_.size() - 1)) {
            if (equals(slots_[slot])) {
                return slots_[slot];
            }
        }
        return slots_[slot] = item;
    }

private:
    Buffer<std::uint32_t>& slots_;
    int shift_ = 0;
};

Triangle sorted(const Triangle& triangle) {
    const auto [a, b, c] = triangle;
    const std::uint32_t low = std::min(a, std::min(b, c));
    const std::uint32_t high = std::max(a, std::max(b, c));
    return {low, a ^ b ^ c ^ low ^ high, high};
}

/// 1 or 2, by whether the vertices rise around the triangle or fall.
std::uint8_t winding(const Triangle& triangle) {
    const auto [a, b, c] = triangle;
    return int{a < b} + int{b < c} + int{c < a} == 2 ? 1 : 2;
}

std::uint64_t edge_key(const Triangle& triangle, std::uint32_t corner) {
    const std::uint32_t from = triangle[corner];
    const std::uint32_t to = triangle[corner == 2 ? 0 : corner + 1];
    return std::uint64_t{std::min(from, to)} << 32 | std::max(from, to);
}

} // namespace

void Adjacency::build(std::span<const Triangle> triangles, std::span<const std::uint32_t> kinds) {
    find_originals(triangles, kinds);
    link_edges(triangles);
}

void Adjacency::find_originals(std::span<const Triangle> triangles,
                               std::span<const std::uint32_t> kinds) {
    originals_.resize(triangles.size());
    windings_.resize(triangles.size());
    FirstSeen seen(table_, triangles.size());
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        originals_[index] = index;
        windings_[index] = 0;
        if (is_collapsed(triangles[index])) {
            continue;
        }
        const Triangle key = sorted(triangles[index]);
        originals_[index] =
            seen.find(index, (std::uint64_t{key[0]} << 32 | key[1]) + key[2] * golden_ratio,
                      [&](std::uint32_t other) { return sorted(triangles[other]) == key; });
        windings_[originals_[index]] |= winding(triangles[index]);
    }
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        windings_[index] = windings_[originals_[index]];
        if (kinds[originals_[index]] != kinds[index]) {
            originals_[index] = index;
        }
    }
}

void Adjacency::link_edges(std::span<const Triangle> triangles) {
    rings_.resize(3 * triangles.size());
    FirstSeen seen(table_, rings_.size());
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        const bool takes_part = originals_[index] == index && !is_collapsed(triangles[index]);
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t half_edge = 3 * index + corner;
            rings_[half_edge] = half_edge;
            if (takes_part) {
                const std::uint64_t key = edge_key(triangles[index], corner);
                const std::uint32_t first = seen.find(half_edge, key, [&](std::uint32_t other) {
                    return edge_key(triangles[other / 3], other % 3) == key;
                });
                std::swap(rings_[first], rings_[half_edge]);
            }
        }
    }
}

} // namespace leafwrap
