#include "leafwrap/stages/unfold.hpp"

#include "leafwrap/geometry/patches.hpp"

#include <algorithm>
#include <utility>

namespace leafwrap {
namespace {

/// By a margin, so that a wall seen edge-on cannot be rounded into facing the origin.
bool faces_outward(const Corners& corners) {
    constexpr float margin = 1e-3F;
    return area_vector(corners).normalized().dot(centroid(corners).normalized()) > margin;
}

} // namespace

void unfold(Surface& proxy, std::span<const Vec3> before) {
    // Only the triangles around a vertex that has just moved can have folded since.
    std::vector<std::uint8_t> moved(before.size(), 1);
    std::vector<bool> is_on_ray(before.size());
    while (std::count(moved.begin(), moved.end(), 1) > 0) {
        const auto suspect = std::exchange(moved, std::vector<std::uint8_t>(before.size()));
        for (const Triangle& triangle : proxy.triangles) {
            if ((suspect[triangle[0]] | suspect[triangle[1]] | suspect[triangle[2]]) == 0 ||
                faces_outward(corners_of(proxy.positions, triangle))) {
                continue;
            }
            for (const std::uint32_t vertex : triangle) {
                if (!is_on_ray[vertex]) {
                    is_on_ray[vertex] = true;
                    moved[vertex] = 1;
                    proxy.positions[vertex] =
                        proxy.positions[vertex].norm() * before[vertex].normalized();
                }
            }
        }
    }
    recompute_normals(proxy);
}

} // namespace leafwrap
