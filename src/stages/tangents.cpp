#include "leafwrap/stages/tangents.hpp"

#include "leafwrap/core/parallel.hpp"

#include <map>

namespace leafwrap {
namespace {

/// The sine of the angle to the normal below which a tangent's remainder is not trusted: there a
/// stored tangent's rounding would turn it by degrees.
constexpr float least_sine = 0.01F;
/// Corners whose tangents are closer than this (0.006 degrees) share a vertex.
constexpr float same_tangent = 1e-4F;

/// Splits off one vertex for each other tangent that a vertex's corners have.
void split_corners(const Buffer<Vec4>& by_corner, std::span<const std::uint32_t> strays,
                   Buffer<Vec4>& tangents, VertexTangents& result) {
    Buffer<Triangle> triangles(result.triangles.begin(), result.triangles.end());
    Buffer<std::uint32_t> splits;
    std::map<std::pair<std::uint32_t, std::array<float, 4>>, std::uint32_t> made;
    for (const std::uint32_t corner : strays) {
        std::uint32_t& vertex = triangles[corner / 3][corner % 3];
        const Vec4& tangent = by_corner[corner];
        const auto [split, is_new] = made.try_emplace(
            {vertex, {tangent.x(), tangent.y(), tangent.z(), tangent.w()}}, tangents.size());
        if (is_new) {
            splits.push_back(vertex);
            tangents.push_back(tangent);
        }
        vertex = split->second;
    }
    result.triangles = std::move(triangles);
    result.splits = std::move(splits);
}

} // namespace

Vec4 rebuild_tangent(const Vec4& tangent, const Vec3& old_normal, const Vec3& new_normal) {
    const Vec3 old_tangent = unit_or(tangent.head<3>(), Vec3::Zero());
    Vec3 rebuilt = old_tangent - new_normal.dot(old_tangent) * new_normal;
    if (rebuilt.squaredNorm() < least_sine * least_sine) {
        // The sign is in the old bitangent and in the way back from it, and so cancels.
        rebuilt = unit_or(old_normal, Vec3::Zero()).cross(old_tangent).cross(new_normal);
    }
    const bool sound = rebuilt.squaredNorm() >= least_sine * least_sine;
    Vec4 result = sound ? Vec4(rebuilt.normalized().homogeneous()) : any_tangent(new_normal);
    result.w() = tangent.w() < 0 ? -1 : 1;
    return result;
}

VertexTangents generate_tangents(const TangentInput& input, bool may_split) {
    const Buffer<Vec4> by_corner = mikktspace(input);
    const Array<std::uint32_t> vertex_of = input.triangles.as<std::uint32_t>();

    constexpr std::uint32_t unused = 0xFFFFFFFF;
    Buffer<std::uint32_t> first_corner(input.positions.size(), unused);
    for (auto corner = static_cast<std::uint32_t>(vertex_of.size()); corner-- > 0;) {
        first_corner[vertex_of[corner]] = corner;
    }
    Buffer<Vec4> tangents(first_corner.size());
    parallel_each(tangents.size(), light_grain, [&](std::size_t vertex) {
        const std::uint32_t corner = first_corner[vertex];
        tangents[vertex] =
            corner == unused ? any_tangent(input.normals[vertex]) : by_corner[corner];
    });

    VertexTangents result{.triangles = input.triangles};
    if (may_split) {
        const auto find_strays = [&](std::size_t begin, std::size_t end) {
            std::vector<std::uint32_t> found;
            for (std::size_t corner = begin; corner < end; ++corner) {
                const Vec4 difference = by_corner[corner] - tangents[vertex_of[corner]];
                if (difference.squaredNorm() > same_tangent * same_tangent) {
                    found.push_back(corner);
                }
            }
            return found;
        };
        std::vector<std::uint32_t> strays;
        for (const auto& run : parallel_runs(by_corner.size(), 4 * light_grain, find_strays)) {
            strays.insert(strays.end(), run.begin(), run.end());
        }
        if (!strays.empty()) {
            split_corners(by_corner, strays, tangents, result);
        }
    }
    result.tangents = std::move(tangents);
    return result;
}

} // namespace leafwrap
