#pragma once

#include "leafwrap/core/edits.hpp"
#include "polygons.hpp"

namespace leafwrap::fbx {

/// Drops and writes an edit's normals and sets. `geometry` and `polygons` hold no twins, though
/// `mesh`, which is as it was read, may.
void write_channels(Record& geometry, const Polygons& polygons, const Mesh& mesh,
                    const MeshEdit& edit);

} // namespace leafwrap::fbx
