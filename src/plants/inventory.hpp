#pragma once

#include "leafwrap/geometry/boxes.hpp"
#include "naming.hpp"
#include "pieces.hpp"

#include <deque>

namespace leafwrap::plants {

/// All that one node draws, as one mesh, so that a format which keeps each material apart gives
/// the same pieces as one that does not. Its instances share it.
struct Model {
    Mesh mesh;
    /// The patch of each of the mesh's slots.
    std::vector<std::uint32_t> slot_patches;
    Dissection cut;
};

/// A part, and its place in its model.
struct Item {
    std::size_t source = 0;
    std::size_t part = 0;
    const Scene* scene = nullptr;
    const Model* model = nullptr;
    std::uint32_t first_triangle = 0;
    Level level;
    /// A range of Inventory::patches.
    std::size_t first_patch = 0;
    std::size_t end_patch = 0;
    /// Other parts draw its mesh too.
    bool instanced = false;

    const Part& placed() const { return scene->parts[part]; }
    const Mesh& mesh() const { return scene->meshes[placed().mesh]; }
    Box3d place(const Box& box) const { return placed_box(placed().to_scene, box); }
    /// From the model's areas to the scene's. Exact unless the scale differs by axis.
    double area_scale() const;
    /// A piece's facing in the scene: unit, or zero.
    Vec3d facing(const Piece& piece) const;
};

/// One material of one part.
struct Patch {
    const Item* item = nullptr;
    /// Piece::patch of its pieces.
    std::uint32_t number = 0;
    std::size_t material = 0;
    /// Alike for materials that are copies of one another, in any of the asset's files.
    std::uint32_t look = 0;
    Naming naming;

    const Dissection& cut() const { return item->model->cut; }
    std::span<const std::uint32_t> pieces() const { return cut().by_patch[number]; }
    Tally tally(Shapes shapes = any_shape) const { return cut().tally(number, shapes); }
    /// Its outline comes from a texture's alpha. Plain transparency is glass.
    bool is_cut_out() const;
    /// The name by which a user would pick it. It may be empty.
    const std::string& label() const;
};

/// An asset's parts, named and cut into pieces. It refers to the sources.
struct Inventory {
    Inventory(std::span<const Source> files, const SurveyOptions& options);
    Inventory(const Inventory&) = delete;
    Inventory& operator=(const Inventory&) = delete;

    std::span<const Source> sources;
    /// By source, then by node.
    std::vector<std::vector<Lineage>> lineages;
    std::deque<Model> models;
    /// In the order of the sources and their parts.
    std::vector<Item> items;
    std::vector<Patch> patches;

    const Lineage& lineage(const Item& item) const {
        return lineages[item.source][item.placed().node];
    }
};

} // namespace leafwrap::plants
