#pragma once

#include "leafwrap/core/math.hpp"

#include <vector>

namespace leafwrap {

/// A small welded triangle mesh with unit normals: a proxy.
struct Surface {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Triangle> triangles;
};

/// Sets each normal to the area-weighted mean of its triangles'; up where they cancel.
void recompute_normals(Surface& surface);

/// Positive for a closed surface that faces outward.
float enclosed_volume(const Surface& surface);

Box bounds_of(const Surface& surface);

/// The affordable_patch_size for its triangles.
float patch_size(const Surface& surface, float wanted);

} // namespace leafwrap
