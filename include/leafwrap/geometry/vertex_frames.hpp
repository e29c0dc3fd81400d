#pragma once

#include "leafwrap/core/scene.hpp"

namespace leafwrap {

/// The unit, area-weighted normal of the triangles that use each vertex; up where there is none.
Buffer<Vec3> geometric_normals(const Mesh& mesh);

/// The unit direction along the surface in which U grows, at each vertex. Where the UVs do not
/// tell, it is some direction that depends on the positions alone.
Buffer<Vec3> u_directions(const Mesh& mesh, const Array<Vec2>& uvs);

/// Nonzero for each of `count` vertices that a triangle uses.
Buffer<std::uint8_t> used_vertices(const Array<Triangle>& triangles, std::size_t count);

} // namespace leafwrap
