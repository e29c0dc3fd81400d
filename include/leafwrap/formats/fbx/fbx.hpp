#pragma once

#include "leafwrap/formats/document.hpp"

namespace leafwrap {

/// Reads FBX 7, binary or ASCII. Throws an input or limit Error.
std::unique_ptr<Document> read_fbx(const Bytes& bytes);

} // namespace leafwrap
