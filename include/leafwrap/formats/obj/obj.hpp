#pragma once

#include "leafwrap/formats/document.hpp"

namespace leafwrap {

/// Reads Wavefront OBJ, and its MTL files where they exist. Throws an input or limit Error.
std::unique_ptr<Document> read_obj(const Bytes& bytes, const SideFileReader& side_files);

/// A new OBJ of a scene's positions and normals, in the scene's space, for exported proxies.
Bytes create_obj(const Scene& scene);

} // namespace leafwrap
