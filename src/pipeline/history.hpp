#pragma once

#include "leafwrap/core/edits.hpp"
#include "leafwrap/core/stamp.hpp"

#include <map>

namespace leafwrap::pipeline {

/// What earlier bakes did to a mesh, as far as the file still bears it out.
struct Past {
    /// Whatever no longer matches its digest is cleared, and counts as the artist's.
    MeshRecord record;
    /// The mesh as it was baked, but without its twins.
    Mesh baked;
    /// Takes away the twins, and the channels that are ours.
    MeshEdit undo;
};

struct History {
    ByOperation<std::optional<Section>> sections;
    /// All that the operation wrote is still as it was written.
    ByOperation<bool> intact;
    /// By mesh.
    std::map<std::size_t, Past> meshes;
    /// The scene with every undo applied.
    Scene bare;
};

History read_history(const Scene& scene);

/// The sides that an earlier bake gave the kept triangles of a mesh.
Array<Side> earlier_sides(const Scene& scene, const Past& past);

/// What fills the gap below a new set. A UV gap takes set 0, if the artist made one.
Array<Vec2> uv_padding(const Mesh& mesh, std::size_t own_sets);
Array<Vec4> color_padding(const Mesh& mesh);

} // namespace leafwrap::pipeline
