#pragma once

#include "leafwrap/formats/document.hpp"

namespace leafwrap {

/// Reads FBX 7, binary or ASCII. Throws an input or limit Error.
std::unique_ptr<Document> read_fbx(const Bytes& bytes);

/// Adds the null records that close nodes in binary FBX, which Assimp 5.2.5 leaves out and Blender
/// needs. ASCII comes back as it is. Throws an input or limit Error.
Bytes repair_fbx(const Bytes& bytes);

} // namespace leafwrap
