#include "leafwrap/core/edits.hpp"

#include "leafwrap/core/parallel.hpp"

#include <algorithm>
#include <numeric>

namespace leafwrap {

MeshEdit keep_mesh(const Scene& scene, std::size_t mesh) {
    return {.mesh = mesh,
            .kept_vertices = scene.meshes[mesh].positions.size(),
            .triangles = scene.meshes[mesh].triangles};
}

Twins make_twins(const MeshEdit& edit) {
    const auto count = static_cast<std::uint32_t>(edit.vertex_count());
    const std::size_t twins = std::count(edit.sides.begin(), edit.sides.end(), Side::twin);
    if (twins == 0) {
        return {};
    }

    Buffer<std::uint8_t> used(count, 0);
    Buffer<Triangle> triangles(twins);
    std::size_t next = 0;
    for (std::size_t i = 0; i < edit.sides.size(); ++i) {
        if (edit.sides[i] == Side::twin) {
            const auto [a, b, c] = edit.triangles[i];
            used[a] = used[b] = used[c] = 1;
            triangles[next++] = {count + a, count + c, count + b};
        }
    }

    Buffer<std::uint32_t> sources(std::count(used.begin(), used.end(), 1));
    if (sources.size() == count) {
        std::iota(sources.begin(), sources.end(), 0U);
        return {std::move(sources), std::move(triangles)};
    }
    Buffer<std::uint32_t> twin_of(count);
    for (std::uint32_t vertex = 0, found = 0; vertex < count; ++vertex) {
        if (used[vertex] != 0) {
            twin_of[vertex] = count + found;
            sources[found++] = vertex;
        }
    }
    parallel_each(twins, light_grain, [&](std::size_t i) {
        for (std::uint32_t& vertex : triangles[i]) {
            vertex = twin_of[vertex - count];
        }
    });
    return {std::move(sources), std::move(triangles)};
}

} // namespace leafwrap
