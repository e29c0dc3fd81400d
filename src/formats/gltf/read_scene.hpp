#pragma once

#include "groups.hpp"

namespace leafwrap::gltf {

/// Scene::meshes follow `groups`, and nodes, materials and images keep their indices.
Scene read_scene(const std::shared_ptr<const File>& file, const std::vector<Group>& groups,
                 const Stamp& stamp);

/// Fills Scene::materials and Scene::images.
void read_materials(const File& file, const Record& record, Scene& scene);

} // namespace leafwrap::gltf
