#pragma once

#include "leafwrap/core/scene.hpp"

namespace leafwrap {

/// Whether many of a mesh's normals are ones that no flat or smooth shading of its faces would
/// give, so that someone must have set them. Only triangles whose first vertex `among` marks are
/// judged; all are if it is empty. The mesh has normals.
bool has_custom_normals(const Mesh& mesh, const Array<std::uint8_t>& among);

} // namespace leafwrap
