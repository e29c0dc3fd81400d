#pragma once

#include "leafwrap/formats/document.hpp"

#include <string_view>

/// Extensions are in lower case, with their dot.
namespace leafwrap {

bool is_gltf(std::string_view extension);

/// Whether files of this kind are read and written by our own code.
bool is_patched(std::string_view extension);

/// Throws an input Error for what stands in for a model: an empty file or a Git LFS pointer.
void reject_placeholder(const Bytes& bytes);

/// Reads a file of a patched format. Throws an input or limit Error.
std::unique_ptr<Document> open_document(const Bytes& bytes, std::string_view extension,
                                        const SideFileReader& side_files);

} // namespace leafwrap
