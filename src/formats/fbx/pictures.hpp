#pragma once

#include "leafwrap/formats/document.hpp"
#include "objects.hpp"

namespace leafwrap::fbx {

/// The pictures of a file's Texture objects, each listed once.
struct Pictures {
    std::vector<Image> images;
    /// Indices into `images`, by Object::index.
    std::unordered_map<std::size_t, std::size_t> of_texture;
    /// Those that are not embedded.
    std::vector<Reference> references;
};

Pictures read_pictures(const Objects& objects);

/// Renames files in the Texture and Video records of an Objects section. A name that had
/// backslashes keeps them.
void rebase_pictures(Record& objects, const std::map<std::string, std::string>& rebased);

} // namespace leafwrap::fbx
