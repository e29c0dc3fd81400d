#include "leafwrap/geometry/weld.hpp"

#include "leafwrap/core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

namespace leafwrap {
namespace {

constexpr std::uint32_t vacant = 0xFFFFFFFF;
/// Slots are asked for this many points ahead, since a large table is in no cache.
constexpr std::size_t batch = 32;

std::uint64_t hash(const Vec3& point) {
    // Adding zero turns -0 into 0.
    const auto bits = [&](int axis) -> std::uint64_t {
        return std::bit_cast<std::uint32_t>(point[axis] + 0.0F);
    };
    const std::uint64_t mixed =
        (bits(0) << 32 | bits(1)) * 0x9E3779B97F4A7C15ULL + bits(2) * 0xC2B2AE3D27D4EB4FULL;
    return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93ULL;
}

void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address, 1);
#endif
}

/// An open-addressed set of places that threads fill together. An entry is a point's index, with
/// part of its hash in the spare high bits, so that other places are passed without a look.
class Places {
public:
    explicit Places(std::span<const Vec3> points)
        : points_(points), slots_(points.size() + points.size() / 2 + 1),
          index_mask_(static_cast<std::uint32_t>(std::bit_ceil(points.size() + 1) - 1)) {
        parallel_for(slots_.size(), 16 * light_grain, [&](std::size_t begin, std::size_t end) {
            std::fill(slots_.data() + begin, slots_.data() + end, vacant);
        });
    }

    std::uint32_t* home(std::uint64_t key) { return &slots_[(key >> 32) * slots_.size() >> 32]; }

    /// The point that came to this one's place first.
    std::uint32_t claim(std::uint32_t point, std::uint64_t key) {
        const std::uint32_t tag = static_cast<std::uint32_t>(key) & ~index_mask_;
        for (std::uint32_t* slot = home(key);;
             slot = slot == &slots_.back() ? slots_.data() : slot + 1) {
            std::uint32_t entry = vacant;
            if (take(*slot, entry, tag | point)) {
                return point;
            }
            if ((entry & ~index_mask_) == tag && points_[entry & index_mask_] == points_[point]) {
                return entry & index_mask_;
            }
        }
    }

private:
    /// Fills a vacant slot, or else reads it into `entry`.
    static bool take(std::uint32_t& slot, std::uint32_t& entry, std::uint32_t value) {
        const std::atomic_ref shared(slot);
        entry = shared.load(std::memory_order_relaxed);
        return entry == vacant &&
               shared.compare_exchange_strong(entry, value, std::memory_order_relaxed);
    }

    std::span<const Vec3> points_;
    Buffer<std::uint32_t> slots_;
    std::uint32_t index_mask_;
};

} // namespace

Buffer<std::uint32_t> weld(std::span<const Vec3> points) {
    Places places(points);
    Buffer<std::uint32_t> first(points.size());
    parallel_for(points.size(), 4 * light_grain, [&](std::size_t begin, std::size_t end) {
        std::array<std::uint64_t, batch> keys{};
        for (std::size_t start = begin; start < end; start += batch) {
            const std::size_t count = std::min(batch, end - start);
            for (std::size_t i = 0; i < count; ++i) {
                keys[i] = hash(points[start + i]);
                prefetch(places.home(keys[i]));
            }
            for (std::size_t i = 0; i < count; ++i) {
                first[start + i] = places.claim(static_cast<std::uint32_t>(start + i), keys[i]);
            }
        }
    });
    // Any thread may have come first. The lowest index now takes over from the winner.
    for (std::uint32_t point = 0; point < first.size(); ++point) {
        std::uint32_t& winner = first[first[point]];
        winner = std::min(winner, point);
        first[point] = winner;
    }
    return first;
}

} // namespace leafwrap
