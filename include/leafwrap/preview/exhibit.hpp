#pragma once

#include "leafwrap/preview/subject.hpp"

namespace leafwrap {

/// What a preview frames at one time: one instance of a plant, or a whole model that has none.
struct Exhibit {
    /// Indices into Subject::files and that file's parts.
    struct Piece {
        std::size_t file = 0;
        std::size_t part = 0;
    };

    /// The pieces that are drawn together.
    struct Level {
        int lod = 0;
        std::vector<Piece> pieces;
    };

    std::string name;
    /// Index into Subject::plants.
    std::optional<std::size_t> plant;
    /// Most detailed first. Never empty.
    std::vector<Level> levels;
    /// Of all levels, in the scene's space.
    Box3d bounds;
};

/// One for each plant, or one in all if there is no plant. Colliders are left out. A file's only
/// plant keeps what stands close around it, such as a pot. Empty if there is nothing to draw.
std::vector<Exhibit> exhibits(const Subject& subject);

/// Sentences on what cannot be drawn as an engine would: missing textures, and cards with no area.
std::vector<std::string> drawing_notes(const Subject& subject, std::span<const Exhibit> shown);

} // namespace leafwrap
