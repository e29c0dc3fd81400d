#pragma once

#include "leafwrap/core/array.hpp"
#include "leafwrap/core/math.hpp"

#include <span>

namespace leafwrap {

/// The indices of a list of keys, gathered by key in linear time.
class Groups {
public:
    /// Each key is below `key_count`.
    Groups(std::span<const std::uint32_t> keys, std::size_t key_count);

    std::size_t size() const { return starts_.size() - 1; }
    /// The indices that have this key, ascending.
    std::span<const std::uint32_t> operator[](std::size_t key) const {
        return {members_.data() + starts_[key], members_.data() + starts_[key + 1]};
    }

private:
    Buffer<std::uint32_t> starts_;
    Buffer<std::uint32_t> members_;
};

/// The corners (3 * triangle + 0, 1 or 2) at each vertex, once `welded` has renumbered them.
Groups corners_by_vertex(std::span<const Triangle> triangles,
                         std::span<const std::uint32_t> welded);

/// The vertices of a corner's triangle, starting with the corner's own.
inline Triangle from_corner(std::span<const Triangle> triangles, std::uint32_t corner) {
    const Triangle& triangle = triangles[corner / 3];
    return {triangle[corner % 3], triangle[(corner + 1) % 3], triangle[(corner + 2) % 3]};
}

} // namespace leafwrap
