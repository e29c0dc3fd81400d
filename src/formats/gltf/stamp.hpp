#pragma once

#include "json.hpp"

#include <map>
#include <vector>

namespace leafwrap::gltf {

/// What a bake did to the document's structure, kept in the stamp so that the next can undo it.
/// Other tools carry stamps through their own changes, so each use checks it against the file.
struct Record {
    /// A material that was made single-sided, or a single-sided clone.
    struct Material {
        std::size_t index = 0;
        std::string name;
        std::optional<std::size_t> clone_of;
    };

    struct Primitive {
        /// The indices' componentType before it was widened; 0 if there were no indices.
        std::optional<std::size_t> index_type;
        /// The mode, if a strip or a fan had to become a list.
        std::optional<std::size_t> mode;
        /// Set if the next primitive was split off this one: how many of the original triangles
        /// in a row stayed here, then went there, and so on.
        std::vector<std::size_t> runs;

        bool empty() const { return !index_type && !mode && runs.empty(); }
    };

    struct Accessor {
        /// The artist's accessor that this one was made from, because that one was shared.
        std::optional<std::size_t> copy_of;
        /// A colour that had three components.
        bool added_alpha = false;

        bool empty() const { return !copy_of && !added_alpha; }
    };

    std::vector<Material> materials;
    /// By mesh and primitive.
    std::map<std::pair<std::size_t, std::size_t>, Primitive> primitives;
    std::map<std::size_t, Accessor> accessors;
    /// Accessors and views from these indices on were added by a bake.
    std::optional<std::size_t> first_accessor;
    std::optional<std::size_t> first_view;
};

struct Stamp {
    /// What the pipeline wrote, without the record. Empty if the file was never baked.
    std::string text;
    Record record;
};

/// Leaves out recorded materials that are no longer as the bake left them.
Stamp read_stamp(const Json& root);
/// It goes in the extras of the asset, or of the first buffer if those are no object.
void write_stamp(Json& root, const Stamp& stamp);

} // namespace leafwrap::gltf
