// Thürmer and Wüthrich, "Computing Vertex Normals from Polygonal Facets", 1998.
#include "leafwrap/stages/outline_normals.hpp"

#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/corner_angle.hpp"
#include "leafwrap/geometry/groups.hpp"
#include "leafwrap/geometry/near_weld.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

/// A sum shorter than this share of its angles has vanished. Faces that lie back to back leave
/// less; a blade has to be sharper than 0.6 degrees to do so.
constexpr double vanishing_share = 5e-3;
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

Buffer<std::uint32_t> weld_positions(const Mesh& mesh, const OutlineOptions& options) {
    const Box bounds = bounds_of(mesh.positions);
    const float asked = bounds.isEmpty() ? 0 : options.weld_distance * bounds.diagonal().norm();
    return near_weld(mesh.positions, bounds, std::min(asked, typical_short_edge(mesh) / 2));
}

/// The unit mean over the corners at one position, or zero where it vanishes.
Vec3 mean_normal(const Mesh& mesh, std::span<const Vec3> normals,
                 std::span<const std::uint32_t> welded, std::span<const std::uint32_t> corners) {
    Vec3d sum = Vec3d::Zero();
    double angles = 0;
    for (const std::uint32_t corner : corners) {
        const auto [own, next, previous] = from_corner(mesh.triangles, corner);
        if (welded[own] == welded[next] || welded[own] == welded[previous]) {
            continue;
        }
        const Vec3 a = mesh.positions[next] - mesh.positions[own];
        const Vec3 b = mesh.positions[previous] - mesh.positions[own];
        const Vec3 facing = a.cross(b);
        const float length = facing.norm();
        const float angle = corner_angle(length, a.dot(b));
        if (angle > pi - straight_margin) {
            sum += (angle * unit_or(normals[own], Vec3::Zero())).cast<double>();
        } else if (length > 0) {
            sum += (angle / length * facing).cast<double>();
        }
        angles += angle;
    }
    const double length = sum.norm();
    return length > vanishing_share * angles ? Vec3((sum * (1 / length)).cast<float>())
                                             : Vec3(Vec3::Zero());
}

Array<Vec3> smooth_normals(const Mesh& mesh, const OutlineOptions& options) {
    const Array<Vec3> normals = mesh.normals.values();
    assert(normals.size() == mesh.positions.size());
    const Buffer<std::uint32_t> welded = weld_positions(mesh, options);
    const Groups corners = corners_by_vertex(mesh.triangles, welded);

    Buffer<Vec3> means(welded.size());
    parallel_each(means.size(), light_grain, [&](std::size_t vertex) {
        if (welded[vertex] == vertex) {
            means[vertex] = mean_normal(mesh, normals, welded, corners[vertex]);
        }
    });
    Buffer<Vec3> smooth(welded.size());
    parallel_each(smooth.size(), light_grain, [&](std::size_t vertex) {
        const Vec3& mean = means[welded[vertex]];
        smooth[vertex] = mean.squaredNorm() > 0 ? mean : unit_or(normals[vertex], up());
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
