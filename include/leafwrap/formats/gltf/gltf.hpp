#pragma once

#include "leafwrap/formats/document.hpp"

namespace leafwrap {

/// Reads glTF 2 or GLB, whichever the bytes are. Throws an input or limit Error.
std::unique_ptr<Document> read_gltf(const Bytes& bytes, const SideFileReader& side_files);

/// The same document as one GLB that any importer can read: Draco and meshopt are decoded, and
/// quantized attributes and animations become floats. Image URIs stay. Throws as read_gltf does.
Bytes plain_glb(const Bytes& bytes, const SideFileReader& side_files);

/// A new GLB of a scene whose V points down: its nodes, parts, channels, materials and embedded
/// images. It serves exported proxies and generated samples.
Bytes create_glb(const Scene& scene);

} // namespace leafwrap
