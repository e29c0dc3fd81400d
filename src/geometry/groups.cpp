#include "leafwrap/geometry/groups.hpp"

#include "leafwrap/core/parallel.hpp"

#include <numeric>

namespace leafwrap {

Groups::Groups(std::span<const std::uint32_t> keys, std::size_t key_count)
    : starts_(key_count + 1, 0), members_(keys.size()) {
    for (const std::uint32_t key : keys) {
        ++starts_[key];
    }
    // Each group is filled from its end, which leaves its start behind.
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto index = static_cast<std::uint32_t>(keys.size()); index-- > 0;) {
        members_[--starts_[keys[index]]] = index;
    }
}

Groups corners_by_vertex(std::span<const Triangle> triangles,
                         std::span<const std::uint32_t> welded) {
    Buffer<std::uint32_t> keys(3 * triangles.size());
    parallel_each(triangles.size(), light_grain, [&](std::size_t triangle) {
        for (std::size_t i = 0; i < 3; ++i) {
            keys[3 * triangle + i] = welded[triangles[triangle][i]];
        }
    });
    return {keys, welded.size()};
}

} // namespace leafwrap
