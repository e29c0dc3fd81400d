#include "leafwrap/geometry/neighbours.hpp"

#include <algorithm>
#include <numeric>

namespace leafwrap {

Neighbours::Neighbours(std::size_t vertex_count, std::span<const Triangle> triangles)
    : starts_(vertex_count), vertices_(6 * triangles.size()) {
    for (const Triangle& triangle : triangles) {
        for (const std::uint32_t vertex : triangle) {
            starts_[vertex] += 2;
        }
    }
    std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0U);
    ends_ = starts_;
    const auto link = [&](std::uint32_t from, std::uint32_t to) {
        const auto known = of(from);
        if (from != to && std::find(known.begin(), known.end(), to) == known.end()) {
            vertices_[ends_[from]++] = to;
        }
    };
    for (const Triangle& triangle : triangles) {
        for (int corner = 0; corner < 3; ++corner) {
            link(triangle[corner], triangle[(corner + 1) % 3]);
            link(triangle[(corner + 1) % 3], triangle[corner]);
        }
    }
}

} // namespace leafwrap
