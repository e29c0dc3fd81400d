#pragma once

#include "draco.hpp"
#include "file.hpp"
#include "modes.hpp"
#include "stamp.hpp"

namespace leafwrap::gltf {

/// One triangle primitive.
struct Slot {
    /// Its place among the glTF mesh's primitives.
    std::size_t primitive = 0;
    Array<Triangle> triangles;
    /// The record's runs, if an earlier bake split the next slot off this one.
    std::vector<std::size_t> runs;
};

/// The triangle primitives of one glTF mesh that share their vertices: one Mesh of the Scene.
struct Group {
    std::size_t mesh = 0;
    std::vector<Slot> slots;
    /// The first primitive, which has the attributes and targets of all.
    const Json* json = nullptr;
    std::size_t vertex_count = 0;
    std::optional<DracoMesh> draco;

    /// Draco's id for an attribute that it holds.
    std::optional<std::size_t> draco_id(std::string_view attribute) const;
    /// An attribute that is there, wherever it is stored.
    Rows rows(const File& file, std::string_view attribute) const;
};

/// Of the meshes that a node draws, in the order of meshes and primitives.
std::vector<Group> read_groups(const File& file, const Record& record);

/// Triangles that an earlier bake split between two primitives come in their original order.
Mesh read_mesh(const std::shared_ptr<const File>& file, const Group& group);

/// The triangles of several lists in one.
Array<Triangle> join(const std::vector<Array<Triangle>>& lists);

} // namespace leafwrap::gltf
