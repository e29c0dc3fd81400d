// Thürmer and Wüthrich, "Computing Vertex Normals from Polygonal Facets", 1998.
#include "leafwrap/stages/outline_normals.hpp"

#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/bounds.hpp"
#include "leafwrap/geometry/corner_angle.hpp"
#include "leafwrap/geometry/near_weld.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

/// A sum shorter than this share of its angles has vanished. Faces that lie back to back leave
/// less; a blade has to be sharper than 0.6 degrees to do so.
constexpr float vanishing_share = 5e-3F;
/// A corner within this many radians of a straight line, as where a polygon has a vertex in the
/// middle of an edge, has much weight and only rounding for a normal.
constexpr float straight_margin = 1e-3F;
/// Enough triangles to tell a typical edge.
constexpr std::size_t edge_samples = 1024;

/// The meshes' positions, normals and triangles as one mesh's.
Mesh join(std::span<const Mesh> meshes) {
    if (meshes.size() == 1) {
        return meshes.front();
    }
    Buffer<Vec3> positions;
    Buffer<Vec3> normals;
    Buffer<Triangle> triangles;
    for (const Mesh& mesh : meshes) {
        const auto first = static_cast<std::uint32_t>(positions.size());
        const Array<Vec3> own_normals = mesh.normals.values();
        positions.insert(positions.end(), mesh.positions.begin(), mesh.positions.end());
        normals.insert(normals.end(), own_normals.begin(), own_normals.end());
        for (const Triangle& triangle : mesh.triangles) {
            triangles.push_back({first + triangle[0], first + triangle[1], first + triangle[2]});
        }
    }
    return {.positions = std::move(positions),
            .triangles = std::move(triangles),
            .normals = Channel<Vec3>(std::move(normals))};
}

/// The median of the triangles' shortest edges, leaving out those of no length.
float typical_short_edge(const Mesh& mesh) {
    std::vector<float> lengths;
    const std::size_t stride = mesh.triangles.size() / edge_samples + 1;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); triangle += stride) {
        const auto [a, b, c] = mesh.triangles[triangle];
        const Array<Vec3>& at = mesh.positions;
        const float length =
            std::min({(at[a] - at[b]).norm(), (at[b] - at[c]).norm(), (at[c] - at[a]).norm()});
        if (length > 0) {
            lengths.push_back(length);
        }
    }
    std::sort(lengths.begin(), lengths.end());
    return lengths.empty() ? 0 : lengths[lengths.size() / 2];
}

Partition weld_positions(const Mesh& mesh, const OutlineOptions& options) {
    const Box bounds = bounds_of(mesh.positions);
    const float asked = bounds.isEmpty() ? 0 : options.weld_distance * bounds.diagonal().norm();
    return near_weld(mesh.positions, bounds, std::min(asked, typical_short_edge(mesh) / 2));
}

/// The sums at each place: of the normals times their angles, and in w of the angles.
Buffer<Vec4> sum_corners(const Mesh& mesh, std::span<const Vec3> normals, const Partition& places) {
    Buffer<Vec4> sums(places.count, Vec4::Zero());
    for (const Triangle& triangle : mesh.triangles) {
        const Triangle at = {places.sets[triangle[0]], places.sets[triangle[1]],
                             places.sets[triangle[2]]};
        if (at[0] == at[1] || at[1] == at[2] || at[2] == at[0]) {
            continue;
        }
        const auto edge = [&](int from, int to) -> Vec3 {
            return mesh.positions[triangle[to]] - mesh.positions[triangle[from]];
        };
        const std::array edges = {edge(0, 1), edge(1, 2), edge(2, 0)};
        const Vec3 facing = edges[0].cross(edges[1]);
        const float length = facing.norm();
        const Vec3 unit = std::isnormal(length) ? Vec3(facing * (1 / length)) : Vec3::Zero();
        const float first = corner_angle(length, -edges[0].dot(edges[2]));
        const float second = corner_angle(length, -edges[1].dot(edges[0]));
        const std::array angles = {first, second, pi - first - second};
        for (std::size_t i = 0; i < 3; ++i) {
            const bool is_straight = angles[i] > pi - straight_margin;
            const Vec3 normal = is_straight ? unit_or(normals[triangle[i]], Vec3::Zero()) : unit;
            sums[at[i]] += angles[i] * Vec4(normal.x(), normal.y(), normal.z(), 1);
        }
    }
    return sums;
}

Array<Vec3> smooth_normals(const Mesh& mesh, const OutlineOptions& options) {
    const Array<Vec3> normals = mesh.normals.values();
    assert(normals.size() == mesh.positions.size());
    const Partition places = weld_positions(mesh, options);
    const Buffer<Vec4> sums = sum_corners(mesh, normals, places);
    Buffer<Vec3> smooth(normals.size());
    parallel_each(smooth.size(), light_grain, [&](std::size_t vertex) {
        const Vec4& sum = sums[places.sets[vertex]];
        const float length = sum.head<3>().norm();
        smooth[vertex] = length > vanishing_share * std::abs(sum.w())
                             ? Vec3(sum.head<3>() * (1 / length))
                             : unit_or(normals[vertex], up());
    });
    return smooth;
}

} // namespace

std::vector<Array<Vec3>> outline_normals(std::span<const Mesh> meshes,
                                         const OutlineOptions& options) {
    const Array<Vec3> smooth = smooth_normals(join(meshes), options);
    std::vector<Array<Vec3>> result;
    std::size_t first = 0;
    for (const Mesh& mesh : meshes) {
        result.push_back(smooth.slice(first, mesh.positions.size()));
        first += mesh.positions.size();
    }
    return result;
}

} // namespace leafwrap
