#pragma once

#include "leafwrap/formats/document.hpp"

namespace leafwrap {

/// Reads FBX 7, binary or ASCII. Throws an input or limit Error.
std::unique_ptr<Document> read_fbx(const Bytes& bytes);

/// Mends what Blender rejects in Assimp's binary FBX: the null records that should close nodes, and
/// misnamed or empty blend shapes. ASCII comes back as it is. Throws an input or limit Error.
Bytes repair_fbx(const Bytes& bytes);

} // namespace leafwrap
