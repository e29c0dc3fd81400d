#pragma once

#include "leafwrap/formats/assimp/assimp.hpp"

namespace leafwrap::assimp {

/// To and from UTF-8 with forward slashes.
std::string path_text(const std::filesystem::path& path);
std::filesystem::path text_path(std::string_view text);

/// In lower case, with its dot.
std::string extension_of(const ModelFile& model);

/// Whether a file may be opened on a model's behalf: with all links followed, it is the model
/// itself, or a regular file under the root and in no dot-folder or dot-file there.
bool in_reach(const ModelFile& model, const std::filesystem::path& file);

} // namespace leafwrap::assimp
