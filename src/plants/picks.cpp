#include "picks.hpp"

namespace leafwrap::plants {
namespace {

/// With less of its area in tubes, a patch holds no wood whose splinters could pass for leaves.
constexpr double woody_share = 0.05;
/// Beside wood, a shape needs these shares of the flat area and of the wood's to be more than that.
constexpr double splinter_share = 0.1;
constexpr double splinter_of_wood = 0.25;
constexpr std::size_t fewest_points = 16;
/// Closed leaves come in swarms that fill little of their bounds. Rubble and bricks fill more.
constexpr double fewest_closed_leaves = 200;
constexpr double swarm_fill = 0.08;
/// A tier of a conifer is wide for the tree's size. A ring of a palm's trunk is not.
constexpr double tier_size = 0.25;
constexpr std::size_t fewest_tiers = 3;
/// A pot and its soil are too few to be mistaken for a crown, and too many to spoil a small one.
constexpr std::size_t crowd = 6;
constexpr double fewest_alike = 24;
/// Area over length squared. A tube twenty diameters long has this.
constexpr double stubby_area = 0.15;
constexpr std::size_t most_others = 16;

bool is_swarm(const Patch& patch, const Tally& solids) {
    if (solids.peers() < fewest_closed_leaves) {
        return false;
    }
    double volume = 0;
    for (const std::uint32_t piece : patch.pieces()) {
        volume += patch.cut().pieces[piece].volume;
    }
    return volume < swarm_fill * solids.box.cast<double>().volume();
}

/// Whether shells are domes or tiers of leaves: cut out by alpha, or like the sheets around them.
bool are_leafy(const Patch& patch, const Tally& shells, const Tally& flat) {
    if (shells.area <= splinter_share * flat.area) {
        return false;
    }
    const double typical_area = shells.area / shells.peers();
    if (flat.pieces >= crowd) {
        return patch.is_cut_out() ||
               (flat.area > shells.area && typical_area < 3 * flat.area / flat.peers());
    }
    return patch.is_cut_out() && shells.pieces >= fewest_tiers &&
           std::sqrt(typical_area) > tier_size * shells.box.diagonal().norm();
}

/// Whether pieces are as many and as small as the leaves among them. One leaf with thickness
/// comes apart at its rim, and its neighbour, rounded otherwise, stays closed.
bool are_like(const Tally& pieces, const Tally& leaves) {
    return std::min(pieces.peers(), leaves.peers()) >= fewest_alike &&
           pieces.area / pieces.peers() < 4 * leaves.area / leaves.peers();
}

Shapes card_shapes(const Patch& patch) {
    const Tally all = patch.tally();
    const Tally flat = patch.tally(sheets | Shapes{Shape::tangle, Shape::plate});
    const double wood = patch.tally({Shape::tube}).area;
    const bool woody = wood > woody_share * all.area;
    Shapes shapes = {Shape::sheet};
    for (const Shape shape : {Shape::blade, Shape::tangle}) {
        const double area = patch.tally({shape}).area;
        if (!woody || (area >= splinter_share * flat.area && area >= splinter_of_wood * wood)) {
            shapes.add(shape);
        }
    }
    if (const Tally plates = patch.tally({Shape::plate}); 2 * plates.area > flat.area) {
        shapes.add(Shape::plate);
    }
    for (const Shape shape : {Shape::plate, Shape::skin}) {
        const Tally pieces = patch.tally({shape});
        if (are_like(pieces, patch.tally(sheets)) && pieces.area >= splinter_of_wood * wood) {
            shapes.add(shape);
        }
    }
    const Tally points = patch.tally({Shape::point});
    if (!woody || (points.pieces >= fewest_points && 2 * points.pieces > all.pieces)) {
        shapes.add(Shape::point);
    }
    if (are_leafy(patch, patch.tally({Shape::shell}), flat)) {
        shapes.add(Shape::shell);
    }
    if (const Tally solids = patch.tally({Shape::solid});
        solids.area > flat.area && is_swarm(patch, solids)) {
        shapes = shapes | Shapes{Shape::solid, Shape::plate};
    }
    return shapes;
}

/// In what is named as leaves, many stubby tubes as small as those are leaves that curl. Twigs are
/// longer for their area, and a trunk among them would outweigh them all.
Shapes crown_shapes(const Patch& patch) {
    const Shapes cards = card_shapes(patch);
    const Tally tubes = patch.tally({Shape::tube});
    if (!are_like(tubes, patch.tally(cards))) {
        return cards | bodies;
    }
    double squared_lengths = 0;
    for (const std::uint32_t index : patch.pieces()) {
        const Piece& piece = patch.cut().pieces[index];
        squared_lengths += piece.shape == Shape::tube ? piece.box().diagonal().squaredNorm() : 0;
    }
    return tubes.area > stubby_area * squared_lengths ? any_shape : cards | bodies;
}

/// Which of a model's axes points up, if any does. Picks go by this and not by the placement, so
/// that they are the same for an instance as for a copy of it.
class Stance {
public:
    explicit Stance(const Item& item) {
        const Vec3d rise = item.placed().to_scene.linear().colwise().normalized().row(1);
        Eigen::Index axis = 0;
        if (rise.cwiseAbs().maxCoeff(&axis) > 0.9) {
            code_ = static_cast<int>(rise[axis] > 0 ? axis + 1 : -axis - 1);
            turn_.linear().row(axis).swap(turn_.linear().row(1));
            turn_.linear().row(1) *= rise[axis] > 0 ? 1 : -1;
        }
    }

    int code() const { return code_; }
    bool is_tilted() const { return code_ == 0; }
    /// With that axis as Y.
    Box3d upright(const Box& box) const { return placed_box(turn_, box); }

private:
    int code_ = 0;
    Transform turn_ = Transform::Identity();
};

/// Knows what lies under or beside a patch's cards, in the same material.
class Bystanders {
public:
    explicit Bystanders(const Patch& patch) : stance_(*patch.item) {
        const Tally flat = patch.tally(sheets | Shapes{Shape::tangle});
        if (flat.pieces >= crowd && flat.area > 0) {
            cards_ = stance_.upright(flat.box);
            has_floor_ = patch.naming.hint != Hint::leaf && !stance_.is_tilted() &&
                         cards_.sizes().y() > 0.1 * cards_.diagonal().norm();
        }
    }

    bool has(const Piece& piece) const {
        const double slack = 0.1 * cards_.sizes().y();
        if (bodies.has(piece.shape) && !cards_.isEmpty()) {
            const Box3d box = stance_.upright(piece.box());
            return !is_over(box.center(), cards_) || box.min().y() < cards_.min().y() - slack;
        }
        // Soil or a shadow: level, at the bottom, and under the middle.
        if (!has_floor_ || piece.shape != Shape::sheet) {
            return false;
        }
        const Box3d box = stance_.upright(piece.box());
        return is_flat(box) && box.max().y() < cards_.min().y() + slack &&
               is_over(cards_.center(), padded(box, -0.2 * box.sizes()));
    }

private:
    Stance stance_;
    Box3d cards_;
    bool has_floor_ = false;
};

/// The lowest piece, if it stands upright and well below all the others: a trunk.
std::optional<std::uint32_t> footing(const Patch& patch) {
    const Stance stance(*patch.item);
    std::optional<std::uint32_t> lowest;
    Box3d box;
    double others = std::numeric_limits<double>::infinity();
    for (const std::uint32_t piece : patch.pieces()) {
        Box3d next = stance.upright(patch.cut().pieces[piece].box());
        if (!lowest || next.min().y() < box.min().y()) {
            lowest = piece;
            std::swap(box, next);
        }
        others = next.isEmpty() ? others : std::min(others, next.min().y());
    }
    const bool carries = patch.pieces().size() > 1 && others > box.min().y() + box.sizes().y() / 4;
    return carries && is_upright(box) && !stance.is_tilted() ? lowest : std::nullopt;
}

Shapes shapes_in_reach(const Patch& patch, Reach reach) {
    switch (reach) {
    case Reach::cards:
        return card_shapes(patch);
    case Reach::crown:
        return crown_shapes(patch);
    case Reach::solids:
        return ~Shapes{Shape::tube};
    default:
        return any_shape;
    }
}

void keep_largest(std::vector<std::uint32_t>& pieces, const Dissection& cut) {
    const auto end =
        pieces.begin() + static_cast<std::ptrdiff_t>(std::min(pieces.size(), most_others));
    std::partial_sort(pieces.begin(), end, pieces.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::pair(cut.pieces[a].area, b) > std::pair(cut.pieces[b].area, a);
    });
    pieces.erase(end, pieces.end());
}

Pick make_pick(const Patch& patch, Reach reach) {
    Pick pick{shapes_in_reach(patch, reach)};
    const std::span<const std::uint32_t> all = patch.pieces();
    pick.tally = patch.tally(pick.shapes);
    if (reach == Reach::whole ||
        (patch.naming.hint == Hint::leaf && patch.tally(sheets).pieces == all.size())) {
        pick.pieces = {nullptr, all};
        return pick;
    }
    const Bystanders bystanders(patch);
    const std::optional<std::uint32_t> trunk = reach > Reach::crown ? footing(patch) : std::nullopt;
    Buffer<std::uint32_t> pieces;
    pick.tally = {};
    for (const std::uint32_t index : all) {
        const Piece& piece = patch.cut().pieces[index];
        if (pick.shapes.has(piece.shape) && index != trunk &&
            (reach > Reach::crown || !bystanders.has(piece))) {
            pieces.push_back(index);
            pick.tally.add(piece);
        } else {
            pick.others.push_back(index);
        }
    }
    pick.pieces = std::move(pieces);
    keep_largest(pick.others, patch.cut());
    return pick;
}

} // namespace

const Pick& Picker::pick(const Patch& patch, Reach reach) {
    const auto [entry, is_new] =
        picks_.try_emplace({patch.item->model, patch.number, reach, patch.naming.hint == Hint::leaf,
                            Stance(*patch.item).code()});
    if (is_new) {
        entry->second = make_pick(patch, reach);
    }
    return entry->second;
}

} // namespace leafwrap::plants
