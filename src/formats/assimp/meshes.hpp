#pragma once

#include "leafwrap/core/scene.hpp"
#include "native.hpp"

namespace leafwrap::assimp {

/// Throws an input Error for faces that an importer left empty or out of range, as some do with a
/// file that is cut short.
void check_faces(const aiMesh& mesh);

/// Moves UV and colour sets down over unused places, which COLLADA may leave, and drops each UV's
/// W.
void settle_sets(aiMesh& mesh);

/// Unlike Assimp's step, this never drops a part of a polygon.
void triangulate_polygons(aiMesh& mesh);

/// Joins vertices that are alike in every channel, weight and shape. The step in Assimp 5.2.5
/// overlooks colours and further UV sets, which hold wind data.
void join_vertices(aiMesh& mesh);

/// Goes by the faces themselves. Importers take a face of two corners for a triangle, and the glTF
/// exporter then reads a third.
void note_primitive_types(aiMesh& mesh);

/// Removes the UV and colour sets from these indices on.
void drop_sets(aiMesh& mesh, unsigned first_uv_set, unsigned first_color_set);

enum class Rows : bool { by_vertex, by_corner };

/// The positions and channels, without triangles.
Mesh copy_vertices(const aiMesh& mesh, Rows rows);

} // namespace leafwrap::assimp
