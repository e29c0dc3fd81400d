#pragma once

#include "leafwrap/core/scene.hpp"

namespace leafwrap {

/// How a triangle is to be drawn from behind.
enum class Side : std::uint8_t {
    keep,   ///< As the artist's material says.
    single, ///< Under a single-sided material; something else covers its back.
    twin,   ///< Under a single-sided material, with a reverse-wound twin.
};

/// Changes to a mesh's tangent, UV or colour sets.
template <class T>
struct SetEdits {
    struct Write {
        /// An existing set keeps its name. New ones follow the last, in order and with no gap.
        std::size_t set = 0;
        std::string name;
        Array<T> values;
    };

    /// Sets from this index on came from an earlier bake, and are dropped first.
    std::optional<std::size_t> drop_from;
    std::vector<Write> writes;

    bool empty() const { return !drop_from && writes.empty(); }
};

/// What a bake does to one mesh, in this order: drop, split, write, twin. Arrays of vertex values
/// cover the kept and the split vertices. A twin's vertices copy everything from their sources.
struct MeshEdit {
    std::size_t mesh = 0;
    /// Set if the edit goes to a new copy of the mesh, which this part alone then draws.
    std::optional<std::size_t> copy_for_part;

    /// Vertices from this index on came from an earlier bake, and are dropped. The first `rejoined`
    /// were split off, and their faces stay. The rest, and their faces, are twins.
    std::size_t kept_vertices = 0;
    std::size_t rejoined = 0;
    /// The source of each vertex that is split off. They follow the kept ones.
    Array<std::uint32_t> splits;
    /// The kept triangles in their order, renumbered for the splits.
    Array<Triangle> triangles;

    /// Unit, in object space. Empty: they stay.
    Array<Vec3> normals;
    /// Nonzero where the normal and tangents change. Elsewhere a writer keeps the stored values
    /// exactly, if there are any. In glTF, morph deltas of changed vertices become zero. Empty:
    /// all.
    Array<std::uint8_t> changed;
    SetEdits<Vec4> tangent_sets;
    SetEdits<Vec2> uv_sets;
    SetEdits<Vec4> color_sets;

    /// For each of `triangles`; alike within a polygon. Empty: all keep.
    Array<Side> sides;

    std::size_t vertex_count() const { return kept_vertices + splits.size(); }
    bool changes(std::size_t vertex) const { return changed.empty() || changed[vertex] != 0; }
};

/// What a bake does to one file. With no stamp it does nothing. With one, every mesh that has an
/// earlier bake's twins or sides is listed, and a writer restores the materials before it applies
/// the new sides.
struct Edits {
    std::vector<MeshEdit> meshes;
    /// One line of ASCII JSON, which replaces the file's stamp.
    std::string stamp;

    bool empty() const { return stamp.empty(); }
};

/// An edit that changes nothing.
MeshEdit keep_mesh(const Scene& scene, std::size_t mesh);

/// The vertices and triangles that an edit's twins add.
struct Twins {
    /// The source of each new vertex, ascending. They follow MeshEdit::vertex_count.
    Array<std::uint32_t> vertices;
    /// One for each Side::twin, in order, over the new vertices.
    Array<Triangle> triangles;
};
Twins make_twins(const MeshEdit& edit);

/// The scene as a reader would find it after the edits were written.
Scene apply(const Scene& scene, const Edits& edits);

} // namespace leafwrap
