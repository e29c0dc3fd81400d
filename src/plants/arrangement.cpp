#include "arrangement.hpp"

#include "spread.hpp"

#include <set>

namespace leafwrap::plants {
namespace {

constexpr std::size_t most_samples = 128;
/// 20 degrees. Neighbours among that many samples of a sphere differ by 10.
constexpr double astray_cosine = 0.94;
constexpr double scattered_share = 0.3;
/// 3 degrees.
constexpr double parallel_cosine = 0.9986;
constexpr double regular_share = 0.7;
constexpr double lying_cosine = 0.85;
/// Cards whose centres are this near, for their size, are a front and a back, or a cross.
constexpr double same_place = 0.15;

/// Girth over the width of the cards around it. A trunk has 0.01 to 0.08, and a head 0.15 to 0.3.
constexpr double bulky_girth = 0.12;
constexpr double trunk_girth = 0.1;
/// Width over theirs, from which a compact body is bulky too.
constexpr double bulky_width = 0.3;
/// Fewer opaque sheets than this are walls or clothes to the cards beside them.
constexpr std::size_t few_sheets = 8;
/// With fewer leaves, a pool is one crown at most. Tubes around its edge are posts and legs.
constexpr double one_crown = 64;
constexpr std::size_t most_neighbours = 64;

struct Card {
    Box3d box;
    Vec3d facing;
};

/// Crumbs are passed over, since they face anywhere.
std::vector<Card> sample_cards(const Pool& pool) {
    const std::size_t count = std::min(pool.pieces, most_samples);
    std::vector<Card> cards;
    const auto pieces_of = [](const auto& member) { return std::span(member.second->pieces); };
    visit_spread(pool.members, pieces_of, count, pool.pieces,
                 [&](const auto& member, std::uint32_t index) {
                     const Item& item = *member.first->item;
                     const Piece& piece = item.model->cut.pieces[index];
                     const Box3d box = item.place(piece.box());
                     if (piece.area * item.area_scale() >=
                         0.02 * pool.area / static_cast<double>(pool.pieces)) {
                         cards.push_back({box, item.facing(piece)});
                     }
                 });
    return cards;
}

/// The bounds of a turned part are up to half too wide. Those of its cards are not.
Box3d tight_bounds(const Pool& pool) {
    Box3d bounds;
    for (const Card& card : sample_cards(pool)) {
        bounds.extend(card.box);
    }
    return bounds.isEmpty() ? pool.box : bounds.intersection(pool.box);
}

/// The share of `box` that lies within `bounds`.
double share_within(const Box3d& box, const Box3d& bounds) {
    const Vec3d common = box.intersection(bounds).sizes().cwiseMax(0);
    double share = 1;
    for (int axis = 0; axis < 3; ++axis) {
        share *= box.sizes()[axis] > 0 ? common[axis] / box.sizes()[axis] : 1;
    }
    return share;
}

std::vector<Body> list_bodies(const Inventory& inventory, Picker& picker) {
    std::vector<Body> found;
    for (const Patch& patch : inventory.patches) {
        if (patch.naming.barred == Role::collider || patch.naming.barred == Role::billboard) {
            continue;
        }
        const double scale = patch.item->area_scale();
        const auto add = [&](std::uint32_t index, bool is_card) {
            const Piece& piece = patch.cut().pieces[index];
            const bool encloses = !sheets.has(piece.shape) && piece.area > 0;
            found.push_back(
                {&patch, piece.shape, patch.item->place(piece.box()), scale * piece.area,
                 encloses ? std::sqrt(scale) * 2 * piece.volume / piece.area : 0, is_card});
        };
        const Pick& cards = picker.pick(patch, Reach::cards);
        for (const std::uint32_t piece : cards.others) {
            add(piece, false);
        }
        if (cards.pieces.size() < few_sheets && !patch.is_cut_out()) {
            for (const std::uint32_t piece : cards.pieces) {
                add(piece, true);
            }
        }
    }
    return found;
}

double breadth_of(const Box3d& crown) {
    return std::max(std::min(crown.sizes().x(), crown.sizes().z()), 0.3 * width_of(crown));
}

/// A bonsai's or a cartoon tree's trunk is too stout for a tube. Unlike a head under hair, it is
/// narrow for its crown, and stands well below it.
bool is_stout_trunk(const Body& body, const Box3d& crown) {
    return body.shape == Shape::solid && body.girth < trunk_girth * breadth_of(crown) &&
           width_of(body.box) < 0.5 * width_of(crown) &&
           body.box.min().y() < crown.min().y() - 0.25 * crown.sizes().y() &&
           body.box.max().y() > crown.min().y() + 0.1 * crown.sizes().y();
}

bool is_bulky(const Body& body, const Box3d& crown) {
    const double width = breadth_of(crown);
    const bool is_compact = Shapes{Shape::solid, Shape::shell}.has(body.shape);
    // A whole figure in one piece is as thin for its size as branched wood, but it dwarfs its hair.
    const bool stands_out = is_compact ? width_of(body.box) > bulky_width * width
                                       : width_of(body.box) > 1.5 * width_of(crown);
    return body.girth > (stands_out ? 0.5 : 1) * bulky_girth * width &&
           !is_stout_trunk(body, crown);
}

bool is_stem(const Body& body, const Box3d& crown) {
    const double height = body.box.sizes().y();
    return (body.shape == Shape::tube || is_stout_trunk(body, crown)) && !is_bulky(body, crown) &&
           is_over(body.box.center(), crown) && width_of(body.box) < 1.5 * width_of(crown) &&
           height > 0.4 * width_of(body.box) && height > 0.3 * crown.sizes().y() &&
           body.box.min().y() < crown.min().y() + 0.05 * crown.sizes().y();
}

} // namespace

void Pool::add(const Patch& patch, const Pick& pick) {
    const double scale = patch.item->area_scale();
    members.emplace_back(&patch, &pick);
    box.extend(patch.item->place(pick.tally.box));
    pieces += pick.pieces.size();
    area += scale * pick.tally.area;
    squared_areas += scale * scale * pick.tally.squared_areas;
    for (const Shape shape : {Shape::plate, Shape::solid}) {
        closed_area += pick.shapes.has(shape) ? scale * patch.tally({shape}).area : 0;
    }
}

Arrangement arrangement_of(const Pool& pool) {
    const std::vector<Card> cards = sample_cards(pool);
    const auto count = static_cast<double>(cards.size());
    double astray = 0;
    double aligned = 0;
    double upward = 0;
    double outward = 0;
    for (const Card& card : cards) {
        double nearest = std::numeric_limits<double>::infinity();
        double cosine_to_nearest = 1;
        double parallels = -1;
        for (const Card& other : cards) {
            const double cosine = std::abs(card.facing.dot(other.facing));
            const double squared = (card.box.center() - other.box.center()).squaredNorm();
            parallels += cosine > parallel_cosine ? 1 : 0;
            if (squared < nearest &&
                squared > same_place * same_place * card.box.diagonal().squaredNorm()) {
                nearest = squared;
                cosine_to_nearest = other.facing.isZero() || card.facing.isZero() ? 1 : cosine;
            }
        }
        astray += cosine_to_nearest < astray_cosine ? 1 : 0;
        aligned += parallels >= std::max(2.0, count / 12) ? 1 : 0;
        upward += std::abs(card.facing.y()) > lying_cosine ? 1 : 0;
        const Vec3d away = (card.box.center() - pool.box.center()).normalized();
        outward += std::abs(card.facing.dot(away)) > lying_cosine ? 1 : 0;
    }
    const bool scattered = astray > scattered_share * count;
    const bool regular = aligned > regular_share * count;
    const bool shallow = pool.box.sizes().y() < 0.2 * width_of(pool.box) || cards.size() < 3;
    return {scattered, regular,
            !scattered && (shallow || regular) && upward > regular_share * count,
            outward > regular_share * count};
}

Surroundings::Surroundings(const Inventory& inventory, Picker& picker)
    : bodies_(list_bodies(inventory, picker)), tree_(boxes_of(bodies_)) {}

Company Surroundings::company_of(const Pool& pool) const {
    const Box3d crown = tight_bounds(pool);
    const Vec3d size = crown.sizes();
    const double hem = crown.min().y() + 0.15 * size.y();
    const double inset = pool.leaves() < one_crown ? 0.3 : 0;
    const Box3d stem_room = padded(crown, size.cwiseProduct(Vec3d(-inset, 1, -inset)));
    std::set<const Patch*> members;
    for (const auto& member : pool.members) {
        members.insert(member.first);
    }
    Company company;
    bool has_core = false;
    bool has_outside = false;
    bool has_lid = false;
    for (const std::uint32_t index : tree_.touching(padded(crown, 0.05 * size), most_neighbours)) {
        const Body& body = bodies_[index];
        if (body.patch->item->level.number > pool.members.front().first->item->level.number ||
            (body.is_card && members.contains(body.patch))) {
            continue;
        }
        company.stem |= is_stem(body, crown) && body.box.intersects(stem_room);
        if (is_bulky(body, crown)) {
            has_core |= body.box.intersects(padded(crown, -0.25 * size));
            has_outside |= !padded(crown, 0.1 * size).contains(body.box);
            has_lid |= body.box.center().y() > crown.max().y() && is_over(crown.center(), body.box);
        }
        if (body.box.max().y() > hem && pool.area > 0) {
            (body.shape == Shape::tube ? company.tube_share : company.body_share) +=
                body.area * share_within(body.box, crown) / pool.area;
        }
    }
    company.worn = has_lid || (has_core && (has_outside || !company.stem));
    return company;
}

} // namespace leafwrap::plants
