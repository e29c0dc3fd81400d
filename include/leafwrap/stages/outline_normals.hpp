#pragma once

#include "leafwrap/core/scene.hpp"

#include <span>

namespace leafwrap {

struct OutlineOptions {
    /// Positions closer than this share of the mesh's diagonal are one. So that a dense
    /// mesh cannot melt into one point, it is never more than half of a typical short edge.
    float weld_distance = 1e-5F;
};

/// The angle-weighted mean of the triangles' normals at each vertex's position, for meshes that
/// share one object space, welded across them all. A vertex's own normal (Mesh::normals, which
/// must be present) stands in where the sum vanishes. One unit vector for each vertex of each.
std::vector<Array<Vec3>> outline_normals(std::span<const Mesh> meshes,
                                         const OutlineOptions& options);

} // namespace leafwrap
