#pragma once

#include "leafwrap/core/edits.hpp"

namespace leafwrap::assimp {

/// Edits that give an exported scene what the exporter left out: tangents, and in FBX the further
/// UV sets, the colours and the sets' names. `originals` are a Reply's meshes. Empty if nothing is
/// missing.
Edits restore_channels(const Scene& exported, const std::vector<Mesh>& originals);

} // namespace leafwrap::assimp
