#pragma once

#include "pictures.hpp"

namespace leafwrap::fbx {

/// Textures name their UV sets, and those names are looked up in `mesh`.
Material read_material(const Object& material, const Pictures& pictures, const Mesh& mesh);

} // namespace leafwrap::fbx
