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

/// MikkTSpace's tangent at each corner, three for each triangle, with the bitangent's sign in w.
/// Always finite, unit and perpendicular to the normal, whatever the UVs.
Buffer<Vec4> mikktspace(const TangentInput& input);

} // namespace leafwrap
