#include "leafwrap/geometry/vertex_frames.hpp"

#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/patches.hpp"

namespace leafwrap {
namespace {

/// The unit sum, at each vertex, of `of(triangle)` over the triangles that use it.
template <class Of>
Buffer<Vec3> unit_sums(const Mesh& mesh, const Vec3& fallback, const Of& of) {
    Buffer<Vec3> sums(mesh.positions.size(), Vec3::Zero());
    for (const Triangle& triangle : mesh.triangles) {
        const Vec3 value = of(triangle);
        for (const std::uint32_t vertex : triangle) {
            sums[vertex] += value;
        }
    }
    parallel_each(sums.size(), light_grain,
                  [&](std::size_t vertex) { sums[vertex] = unit_or(sums[vertex], fallback); });
    return sums;
}

} // namespace

Buffer<Vec3> geometric_normals(const Mesh& mesh) {
    return unit_sums(mesh, up(), [&](const Triangle& triangle) {
        return area_vector(corners_of(mesh.positions, triangle));
    });
}

Buffer<Vec3> u_directions(const Mesh& mesh, const Array<Vec2>& uvs) {
    return unit_sums(mesh, Vec3::UnitX(), [&](const Triangle& triangle) -> Vec3 {
        const Corners corners = corners_of(mesh.positions, triangle);
        const Vec2 first = uvs[triangle[1]] - uvs[triangle[0]];
        const Vec2 second = uvs[triangle[2]] - uvs[triangle[0]];
        const Vec3 along =
            second.y() * (corners[1] - corners[0]) - first.y() * (corners[2] - corners[0]);
        const float winding = first.x() * second.y() - first.y() * second.x();
        return unit_or(winding < 0 ? Vec3(-along) : along, Vec3::Zero());
    });
}

Buffer<std::uint8_t> used_vertices(const Array<Triangle>& triangles, std::size_t count) {
    Buffer<std::uint8_t> used(count, 0);
    for (const std::uint32_t vertex : triangles.as<std::uint32_t>()) {
        used[vertex] = 1;
    }
    return used;
}

} // namespace leafwrap
