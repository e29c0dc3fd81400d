#pragma once

#include "native.hpp"

namespace leafwrap::assimp {

/// Restates materials so that a format's exporter keeps their textures and their cut-outs. `from`
/// and `to` are extensions.
void adapt_materials(aiScene& scene, std::string_view from, std::string_view to);

} // namespace leafwrap::assimp
