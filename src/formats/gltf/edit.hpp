#pragma once

#include "draft.hpp"
#include "groups.hpp"

namespace leafwrap::gltf {

/// The file as the edits know it.
struct Reading {
    const Scene& scene;
    const std::vector<Group>& groups;
    const Record& record;
};

/// Undoes what the old record lists, applies the edits, and gives the new record.
Record apply_edits(Draft& draft, const Reading& reading, const Edits& edits);

/// A primitive as it will be written.
struct Drawn {
    Json json;
    bool single_sided = false;
    Record::Primitive record;
};

/// What takes the place of each primitive of a glTF mesh: two if it is split, none if it is merged.
using MeshPlan = std::vector<std::vector<Drawn>>;

/// One edit, with what it applies to.
struct Job {
    const Group& group;
    const Mesh& mesh;
    const MeshEdit& edit;
    Twins twins;

    std::size_t final_vertex_count() const { return edit.vertex_count() + twins.vertices.size(); }
};

/// Gives the group's primitives their new attributes and morph targets.
void edit_vertices(Draft& draft, const Job& job, MeshPlan& plan);
/// Gives them their new indices, and merges and splits them by side.
void edit_faces(Draft& draft, const Job& job, MeshPlan& plan);

} // namespace leafwrap::gltf
