#include "polygons.hpp"

#include "damaged.hpp"
#include "leafwrap/core/parallel.hpp"

namespace leafwrap::fbx {

Polygons read_polygons(const Record& geometry) {
    const std::size_t coordinates = geometry["Vertices"].array().size();
    if (coordinates % 3 != 0) {
        fail_damaged("a mesh has {} coordinates, which is no multiple of 3", coordinates);
    }
    Polygons polygons{.corners = read_integers(geometry["PolygonVertexIndex"].array()),
                      .point_count = coordinates / 3,
                      .edges = geometry["Edges"].array()};
    const Array<std::int32_t>& corners = polygons.corners;
    if (!corners.empty() && corners[corners.size() - 1] >= 0) {
        fail_damaged("a mesh's last polygon has no end");
    }

    Buffer<std::uint32_t> starts(
        1 + std::ranges::count_if(corners, [](std::int32_t corner) { return corner < 0; }));
    starts[0] = 0;
    std::uint32_t last_point = 0;
    for (std::uint32_t corner = 0, next = 1; corner < corners.size(); ++corner) {
        last_point = std::max(last_point, polygons.point(corner));
        starts[next] = corner + 1;
        next += corners[corner] < 0 ? 1 : 0;
    }
    if (!corners.empty() && last_point >= polygons.point_count) {
        fail_damaged("a polygon has an index out of range ({}, with {} vertices)", last_point,
                     polygons.point_count);
    }
    polygons.starts = std::move(starts);
    return polygons;
}

Buffer<std::uint32_t> polygon_of_each_corner(const Polygons& polygons) {
    Buffer<std::uint32_t> owners(polygons.corners.size());
    parallel_each(polygons.count(), light_grain, [&](std::size_t polygon) {
        std::fill(owners.begin() + polygons.starts[polygon],
                  owners.begin() + polygons.starts[polygon + 1], polygon);
    });
    return owners;
}

Buffer<std::uint32_t> edge_of_each_corner(const Polygons& polygons) {
    // An edge is listed at one of its corners only. The others have the same two control points.
    using Side = std::pair<std::uint64_t, std::uint32_t>;
    const std::size_t count = polygons.corners.size();
    Buffer<Side> sides(count);
    parallel_each(polygons.count(), light_grain, [&](std::size_t polygon) {
        const std::uint32_t first = polygons.starts[polygon];
        const std::uint32_t end = polygons.starts[polygon + 1];
        for (std::uint32_t corner = first; corner < end; ++corner) {
            const std::uint64_t from = polygons.point(corner);
            const std::uint64_t to = polygons.point(corner + 1 < end ? corner + 1 : first);
            sides[corner] = {std::min(from, to) << 32 | std::max(from, to), corner};
        }
    });
    std::ranges::sort(sides);

    Buffer<std::uint32_t> edges(count, no_index);
    const Array<std::int32_t> listed = read_integers(polygons.edges);
    for (std::uint32_t edge = 0; edge < listed.size(); ++edge) {
        if (static_cast<std::size_t>(listed[edge]) < count) {
            edges[listed[edge]] = edge;
        }
    }
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        std::uint32_t shared = no_index;
        for (; end < count && sides[end].first == sides[first].first; ++end) {
            shared = std::min(shared, edges[sides[end].second]);
        }
        for (std::size_t side = first; side < end; ++side) {
            edges[sides[side].second] = shared;
        }
    }
    return edges;
}

} // namespace leafwrap::fbx
