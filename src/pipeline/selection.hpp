#pragma once

#include "draft.hpp"
#include "leafwrap/geometry/crown.hpp"

#include <deque>

namespace leafwrap::pipeline {

/// A draft that holds foliage, and the values that its plants give it.
struct Canvas {
    FileDraft* file = nullptr;
    Draft* draft = nullptr;
    Array<Leaf> leaves;
    /// Of the foliage triangles.
    std::uint64_t shape = 0;
    std::size_t triangles = 0;

    /// For each vertex, in object space: the wrapped direction, or outside the foliage its normal.
    Buffer<Vec3> directions;
    Buffer<float> light;
};

/// One plant's foliage in one canvas.
struct Share {
    Canvas* canvas = nullptr;
    const Member* member = nullptr;
    Foliage foliage;
    /// Empty: all of the mesh's.
    Array<std::uint32_t> vertices;
    /// Of its triangles as they are placed in the scene.
    std::uint64_t placed_shape = 0;

    std::size_t vertex_count() const {
        return vertices.empty() ? foliage.positions.size() : vertices.size();
    }
    std::size_t vertex(std::size_t index) const {
        return vertices.empty() ? index : vertices[index];
    }
};

struct Selection {
    std::deque<Canvas> canvases;
    /// By plant.
    std::vector<std::vector<Share>> shares;
};

/// The sources as their artist left them, turned so that Y is up.
std::vector<Source> bare_sources(const std::deque<FileDraft>& files, const Transform& upright);

/// The turn that brings an axis of the scene to Y.
Transform upright_turn(UpAxis axis);

/// Drafts the meshes of a survey's plants, and marks the vertices that change.
Selection select_foliage(const Survey& survey, std::span<const Source> sources,
                         std::deque<FileDraft>& files);

/// Which triangles take twins or lose their back face.
Array<Side> choose_sides(const Canvas& canvas, Backfaces backfaces);

} // namespace leafwrap::pipeline
