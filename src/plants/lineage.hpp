#pragma once

#include "leafwrap/core/scene.hpp"
#include "words.hpp"

namespace leafwrap::plants {

/// A part's level of detail. The keys are hashes, alike for the other levels of the same thing.
struct Level {
    int number = 0;
    /// Of its declared group, or of its name and its parent: it can only mean this thing.
    std::size_t chain = 0;
    /// Of its name without level or organ, which other files and other instances have too.
    std::size_t family = 0;
};

/// What a node's name and its ancestors' say.
struct Lineage {
    Words own;
    /// Of all its ancestors, and of those among them that draw nothing themselves.
    Words above;
    Words groups;
    /// See owner_name.
    std::string owner;
    /// The nearest node, from this one up, that is named as a plant or as a level of something.
    std::optional<std::size_t> title;
    /// The nearest node, from this one up, that states a level.
    std::optional<Level> declared;
    std::optional<Level> named;
};

/// For each of the scene's nodes.
std::vector<Lineage> trace_lineages(const Scene& scene);

/// For each of the file's parts. A declared group beats the file's name, which beats the names of
/// nodes, and those the names of meshes.
std::vector<Level> find_levels(const Source& source, const std::vector<Lineage>& lineages);

} // namespace leafwrap::plants
