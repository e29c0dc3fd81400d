#include "leafwrap/stages/tangents.hpp"

#include <map>

namespace leafwrap {
namespace {

/// The sine of the angle to the normal below which a tangent's remainder is not trusted: there a
/// stored tangent's rounding would turn it by degrees.
constexpr float least_sine = 0.01F;

/// Splits off one vertex for each other tangent that a vertex's corners have.
VertexTangents split_strays(CornerTangents found, const Array<Triangle>& shared) {
    Buffer<Triangle> triangles(shared.begin(), shared.end());
    Buffer<std::uint32_t> splits;
    std::map<std::pair<std::uint32_t, std::array<float, 4>>, std::uint32_t> made;
    for (const auto& [corner, tangent] : found.strays) {
        std::uint32_t& vertex = triangles[corner / 3][corner % 3];
        const auto [split, is_new] = made.try_emplace(
            {vertex, {tangent.x(), tangent.y(), tangent.z(), tangent.w()}}, found.by_vertex.size());
        if (is_new) {
            splits.push_back(vertex);
            found.by_vertex.push_back(tangent);
        }
        vertex = split->second;
    }
    return {std::move(found.by_vertex), std::move(splits), std::move(triangles)};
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
    CornerTangents found = mikktspace(input);
    if (may_split && !found.strays.empty()) {
        return split_strays(std::move(found), input.triangles);
    }
    return {.tangents = std::move(found.by_vertex), .triangles = input.triangles};
}

} // namespace leafwrap
