#pragma once

#include "leafage.hpp"

namespace leafwrap::plants {

/// Fewer cards than this are a leaf or a twig, and no plant of their own.
constexpr std::size_t plantful = 6;

/// Past any level that a name can give.
constexpr int billboard_level = 100;

/// Foliage or wood of one part that lies together: the least that is given to a plant.
struct Clump {
    const Item* item = nullptr;
    /// In the scene. Loose if the part is turned.
    Box3d box;
    Heap heap;
    /// Null for wood.
    const Leafage* leafage = nullptr;
    bool is_billboard = false;

    /// A billboard is never the first level, whatever its name says.
    int level() const {
        return item->level.number == 0 && is_billboard ? billboard_level : item->level.number;
    }
    Vec3d pivot() const { return item->placed().to_scene.translation(); }
    double size() const { return box.diagonal().norm(); }
    /// Its number of pieces. A solid stands for a plantful of leaves.
    std::size_t leaves() const;
    /// Its node's origin is under its middle, as a whole plant's is and few twigs' are.
    bool stands_on_pivot() const;
};

using Clumps = std::vector<const Clump*>;

struct Clumping {
    std::vector<Clump> foliage;
    /// Tubes, and whatever is named as wood.
    std::vector<Clump> wood;
};

/// In the order of the items. An instanced mesh is one clump, since it is baked as a whole.
Clumping find_clumps(const Inventory& inventory, const std::vector<Verdict>& verdicts,
                     const Leafages& leafages);

/// One plant, or one instance of it.
struct Stand {
    /// At every level.
    Clumps foliage;
    int reference_lod = 0;
    /// Of the reference level's foliage and of its wood, which may be empty.
    Box3d crown;
    Box3d wood;

    void add(const Clump& clump);
    void add(const Stand& other);
};

/// One stand for each set.
std::vector<Stand> unite(const std::vector<Stand>& stands, const Partition& sets);

} // namespace leafwrap::plants
