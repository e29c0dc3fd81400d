#include "leafwrap/geometry/surface.hpp"

#include "leafwrap/geometry/bounds.hpp"
#include "leafwrap/geometry/patches.hpp"

namespace leafwrap {

void recompute_normals(Surface& surface) {
    surface.normals.assign(surface.positions.size(), Vec3::Zero());
    for (const Triangle& triangle : surface.triangles) {
        const Vec3 area = area_vector(corners_of(surface.positions, triangle));
        for (const std::uint32_t vertex : triangle) {
            surface.normals[vertex] += area;
        }
    }
    for (Vec3& normal : surface.normals) {
        normal = unit_or(normal, up());
    }
}

float enclosed_volume(const Surface& surface) {
    double volume = 0;
    for (const Triangle& triangle : surface.triangles) {
        const Corners corners = corners_of(surface.positions, triangle);
        volume += corners[0].dot(area_vector(corners)) / 3;
    }
    return static_cast<float>(volume);
}

Box bounds_of(const Surface& surface) { return bounds_of(surface.positions); }

float patch_size(const Surface& surface, float wanted) {
    double edges_squared = 0;
    for (const Triangle& triangle : surface.triangles) {
        edges_squared += longest_edge_squared(corners_of(surface.positions, triangle));
    }
    return affordable_patch_size(wanted, edges_squared);
}

} // namespace leafwrap
