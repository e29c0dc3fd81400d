#pragma once

#include "leafwrap/formats/document.hpp"
#include "objects.hpp"
#include "polygons.hpp"

namespace leafwrap::fbx {

/// A file's Scene, without its stamp, and where each piece of it came from.
struct SceneSource {
    struct Geometry {
        const Object* object = nullptr;
        Polygons polygons;
    };

    Scene scene;
    /// One for each mesh.
    std::vector<Geometry> geometries;
    /// For each part, the record of the Connections section that gives its model the geometry.
    std::vector<std::size_t> connections;
    std::vector<Reference> references;
};

/// Nodes, parts and meshes follow the Objects section, to which edits only ever append.
SceneSource read_scene(const std::shared_ptr<const File>& file, const Objects& objects);

} // namespace leafwrap::fbx
