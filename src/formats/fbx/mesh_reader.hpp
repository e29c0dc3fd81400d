#pragma once

#include "leafwrap/core/scene.hpp"
#include "polygons.hpp"

namespace leafwrap::fbx {

/// A Geometry as a Mesh, whose vertices are the polygons' corners.
struct MeshSource {
    Mesh mesh;
    Polygons polygons;
    /// One more than the highest of Mesh::slots.
    std::uint32_t slot_count = 1;
};

/// The mesh's channels keep `geometry` alive. A polygon whose material is not among the
/// `material_count` that the geometry's models have gets the first, as importers do.
MeshSource read_mesh(const std::shared_ptr<const Record>& geometry, std::size_t material_count);

/// The mesh's normals, or where it has none, those of its triangles. Not always unit.
Array<Vec3> normals_or_facing(const Mesh& mesh);

} // namespace leafwrap::fbx
