#pragma once

#include "leafwrap/formats/document.hpp"

#include <set>

namespace leafwrap::obj {

/// What an OBJ's MTL files hold. Paths are relative to the OBJ's folder.
struct MaterialLibrary {
    /// By name. The first definition counts.
    std::map<std::string, Material> materials;
    /// What the materials' indices refer to.
    std::vector<Image> images;
    /// Every picture that is named, whatever it is for.
    std::set<std::string> textures;
};

/// Adds the MTL file at `path`. Statements that make no sense are skipped, as importers do.
void read_mtl(const Bytes& bytes, const std::string& path, MaterialLibrary& library);

} // namespace leafwrap::obj
