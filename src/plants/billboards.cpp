#include "billboards.hpp"

#include <map>
#include <set>

namespace leafwrap::plants {
namespace {

/// SpeedTree makes up to sixteen views and one from above, each cut to the tree's outline.
constexpr std::size_t most_views = 17;
constexpr std::size_t most_faces = 16 * most_views;
/// So few quads are a billboard even if they are small. Otherwise each spans much of the plant.
constexpr std::size_t handful = 4;
constexpr double view_size = 0.3;
/// With less of a drop from the first level, it is a plant that never had more than a few cards.
constexpr std::size_t least_drop = 4;

/// One level of one thing. Instances count once.
struct Stage {
    std::set<std::pair<const Model*, std::uint32_t>> seen;
    std::size_t pieces = 0;
    std::size_t faces = 0;
    bool all_sheets = true;
    bool all_large = true;

    void add(const Patch& patch) {
        const Tally all = patch.tally();
        if (all.pieces == 0 || !seen.emplace(patch.item->model, patch.number).second) {
            return;
        }
        pieces += all.pieces;
        faces += all.faces;
        all_sheets &=
            patch.tally(sheets | Shapes{Shape::tangle, Shape::point}).pieces == all.pieces;
        all_large &= std::sqrt(all.area / static_cast<double>(all.pieces)) >
                     view_size * all.box.diagonal().norm();
    }
};

using Stages = std::map<int, Stage>;

bool ends_in_quads(const Stages& stages, int level) {
    const Stage& last = stages.rbegin()->second;
    if (level == 0 || level != stages.rbegin()->first || !last.all_sheets ||
        last.faces > most_faces) {
        return false;
    }
    if (stages.size() == 1) {
        return last.pieces <= most_views && last.all_large && last.faces <= 4 * last.pieces;
    }
    return last.pieces <= (last.all_large ? most_views : handful) &&
           stages.begin()->second.faces >= least_drop * last.faces;
}

} // namespace

std::vector<bool> find_last_quads(const Inventory& inventory) {
    std::vector<bool> found(inventory.patches.size());
    if (std::none_of(inventory.items.begin(), inventory.items.end(),
                     [](const Item& item) { return item.level.number > 0; })) {
        return found;
    }
    std::map<std::size_t, Stages> families;
    Stages asset;
    for (const Patch& patch : inventory.patches) {
        if (patch.naming.barred != Role::collider) {
            const Level& level = patch.item->level;
            families[level.family][level.number].add(patch);
            asset[level.number].add(patch);
        }
    }
    for (std::size_t index = 0; index < found.size(); ++index) {
        const Level& level = inventory.patches[index].item->level;
        const Stages& family = families[level.family];
        // Levels whose names have nothing in common are compared over the whole asset.
        found[index] =
            !family.empty() && ends_in_quads(family.size() > 1 ? family : asset, level.number);
    }
    return found;
}

bool is_crown_of_billboards(const Patch& patch) {
    return patch.naming.barred == Role::billboard && patch.item->level.number == 0 &&
           patch.pieces().size() > 2 * most_views &&
           (patch.naming.words.has(Word::leaf) || patch.tally().area == 0);
}

} // namespace leafwrap::plants
