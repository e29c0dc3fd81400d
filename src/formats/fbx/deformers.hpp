#pragma once

#include "leafwrap/core/edits.hpp"
#include "objects.hpp"
#include "polygons.hpp"

namespace leafwrap::fbx {

/// A skin, a cluster or a blend shape: a list of control points, with data for each.
struct PointList {
    /// Its `Indexes` are the control points.
    Record* record = nullptr;
    /// The records of arrays that run beside `Indexes`.
    std::vector<Record*> data;
};

/// Those that deform a geometry, as records of `section`, a copy of the file's Objects section.
std::vector<PointList> find_point_lists(const Object& geometry, Record& section);

/// Whether a file beside the FBX moves the geometry's control points.
bool has_vertex_cache(const Object& geometry);

/// A shape's normals are offsets from the mesh's own, so they go where the edit replaces those.
void clear_normal_offsets(const std::vector<PointList>& lists, const Polygons& polygons,
                          const MeshEdit& edit);

} // namespace leafwrap::fbx
