#pragma once

#include "leafwrap/core/array.hpp"
#include "leafwrap/core/math.hpp"

namespace leafwrap {

struct TangentInput {
    Array<Vec3> positions;
    Array<Vec3> normals;
    /// Empty: there are none, and any perpendicular will do.
    Array<Vec2> uvs;
    Array<Triangle> triangles;
    /// The method wants V to point up, so 1 - v is used.
    bool v_points_down = false;
};

/// Some unit tangent with sign 1, for a vertex whose UVs give none. The normal may be damaged.
Vec4 any_tangent(const Vec3& normal);

/// A tangent for each corner, with the bitangent's sign in w. Most corners share their vertex's.
struct CornerTangents {
    struct Stray {
        /// 3 * triangle + 0, 1 or 2.
        std::uint32_t corner;
        Vec4 tangent;
    };

    /// That of each vertex's first corner. An unused vertex gets a perpendicular too.
    Buffer<Vec4> by_vertex;
    /// The corners that disagree with their vertex, as at a mirrored seam.
    std::vector<Stray> strays;
};

/// MikkTSpace's tangents. Always finite, unit and perpendicular to the normal, whatever the UVs.
CornerTangents mikktspace(const TangentInput& input);

} // namespace leafwrap
