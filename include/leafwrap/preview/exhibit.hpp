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

/// Whether a triangle is foliage. It may be one of the twins that follow `before`'s triangles.
bool is_foliage(const Subject::Label& label, std::size_t triangle);

/// Unit normals in object space: the mesh's own, or its faces' where it has none that are usable.
Array<Vec3> shading_normals(const Mesh& mesh);

/// The directions that a baked mesh holds packed: unit, in object space. Empty if it lacks the
/// channel, or the tangents that it needs.
Array<Vec3> unpack_directions(const Mesh& mesh, const Format& format,
                              const Subject::Packed& packed);

} // namespace leafwrap
