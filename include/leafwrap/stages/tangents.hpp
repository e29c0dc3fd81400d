#pragma once

#include "leafwrap/geometry/mikktspace.hpp"

namespace leafwrap {

/// Makes a tangent unit and perpendicular to a new unit normal, and keeps its sign. Where it is
/// nearly parallel to that normal it is rebuilt from the old bitangent. Finite for any input.
Vec4 rebuild_tangent(const Vec4& tangent, const Vec3& old_normal, const Vec3& new_normal);

struct VertexTangents {
    /// For the input's vertices, then the split ones. Unused vertices get a perpendicular too.
    Array<Vec4> tangents;
    /// As in MeshEdit.
    Array<std::uint32_t> splits;
    Array<Triangle> triangles;
};

/// MikkTSpace for each vertex. Where a vertex's corners disagree, as at a mirrored seam, it is
/// split if `may_split`, and otherwise takes its first corner's.
VertexTangents generate_tangents(const TangentInput& input, bool may_split);

} // namespace leafwrap
