#pragma once

#include "picks.hpp"

namespace leafwrap::plants {

/// Cards of one material that lie together, over any number of parts.
struct Pool {
    std::vector<std::pair<const Patch*, const Pick*>> members;
    Box3d box;
    std::size_t pieces = 0;
    /// In the scene's units.
    double area = 0;
    double squared_areas = 0;
    /// Of that area, what is closed: planks and stones as often as leaves.
    double closed_area = 0;

    void add(const Patch& patch, const Pick& pick);
    /// As Pick::leaves.
    double leaves() const {
        return area > 0 ? area * area / squared_areas : static_cast<double>(pieces);
    }
};

/// How a pool's cards are turned.
struct Arrangement {
    /// Neighbours face different ways, as leaves do and tiles, panels and combed hair do not.
    bool scattered = false;
    /// Most are parallel to many others, as in what is built.
    bool regular = false;
    /// They face up and lie on one surface, like ground.
    bool lying = false;
    /// They face away from their middle, as the sides of one hollow thing do.
    bool enclosing = false;
};

/// Looks at a bounded sample, so it takes the same time for any pool.
Arrangement arrangement_of(const Pool& pool);

/// What stands in and around a pool.
struct Company {
    /// A thin tube rises into it from below.
    bool stem = false;
    /// It covers something bulky, as hair does a head, or hangs from it, as a skirt does. A core
    /// that is all within it and on a stem does not count.
    bool worn = false;
    /// Within its bounds, against its own area.
    double tube_share = 0;
    double body_share = 0;
};

/// A large piece that is no leaf, in the scene.
struct Body {
    const Patch* patch = nullptr;
    Shape shape = Shape::solid;
    Box3d box;
    double area = 0;
    /// Twice its volume over its area: a tube's radius.
    double girth = 0;
    /// It is one of a few opaque sheets, which may be leaves or walls.
    bool is_card = false;
};

/// The bodies of an asset.
class Surroundings {
public:
    Surroundings(const Inventory& inventory, Picker& picker);
    Company company_of(const Pool& pool) const;

private:
    std::vector<Body> bodies_;
    BoxTree tree_;
};

} // namespace leafwrap::plants
