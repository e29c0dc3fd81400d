#include "trunks.hpp"

namespace leafwrap::plants {
namespace {

constexpr std::size_t most_neighbours = 24;

/// Where the leaves and twigs of this wood can be. Many trees are a bare pole under their cards.
Box3d reach_of(const Box3d& wood) {
    const double height = wood.sizes().y();
    return {wood.min() - Vec3d(0.75 * height, 0, 0.75 * height),
            wood.max() + Vec3d(0.75 * height, height, 0.75 * height)};
}

std::vector<Box3d> reaches_of(std::vector<Box3d> boxes) {
    std::transform(boxes.begin(), boxes.end(), boxes.begin(), reach_of);
    return boxes;
}

double level_distance(const Box3d& a, const Box3d& b) {
    const Vec3d offset = a.center() - b.center();
    return std::hypot(offset.x(), offset.z());
}

/// Whether a limb grows from lower wood, and is not a neighbour further up a slope.
bool grows_from(const Clump& limb, const Clump& lower) {
    const double rise = (limb.box.min().y() - lower.box.min().y()) / lower.box.sizes().y();
    const bool touches = padded(lower.box, 0.02 * lower.size()).intersects(limb.box);
    const bool stands = limb.stands_on_pivot() &&
                        limb.pivot().y() > limb.box.min().y() - 0.1 * limb.box.sizes().y();
    if (limb.size() > 0.4 * lower.size()) {
        const bool is_above =
            is_over(limb.box.center(), lower.box) || is_over(lower.box.center(), limb.box);
        return touches && rise > (stands || !is_above ? 0.6 : 0.1);
    }
    return rise > (touches && !stands ? 0.02 : 0.15);
}

std::vector<Trunk> find_trunks(const Clumps& wood) {
    std::vector<Box3d> boxes;
    for (const Clump* clump : wood) {
        boxes.push_back(clump->box);
    }
    const BoxTree reaches(reaches_of(boxes));
    DisjointSets sets(wood.size());
    for (std::uint32_t limb = 0; limb < wood.size(); ++limb) {
        std::optional<std::uint32_t> parent;
        for (const std::uint32_t lower : reaches.touching(boxes[limb], most_neighbours)) {
            if (grows_from(*wood[limb], *wood[lower]) &&
                (!parent || level_distance(boxes[limb], boxes[lower]) <
                                level_distance(boxes[limb], boxes[*parent]))) {
                parent = lower;
            }
        }
        sets.join(limb, parent.value_or(limb));
    }
    const Partition trees = std::move(sets).finish();
    std::vector<Trunk> trunks(trees.count);
    for (std::size_t index = 0; index < wood.size(); ++index) {
        Trunk& trunk = trunks[trees.sets[index]];
        if (trunk.root == nullptr || boxes[index].min().y() < trunk.box.min().y()) {
            trunk.root = wood[index];
        }
        trunk.box.extend(boxes[index]);
    }
    // Logs, roots and rails lie down.
    std::erase_if(trunks, [](const Trunk& trunk) {
        return trunk.box.sizes().y() <= 0.25 * width_of(trunk.box);
    });
    return trunks;
}

bool can_carry(const Trunk& trunk, const Clump& foliage) {
    const Box3d& wood = trunk.box;
    const double height = wood.sizes().y();
    if (foliage.box.min().y() < wood.min().y() + 0.1 * height) {
        // On the ground: a bush around these stems, or else undergrowth beside them.
        return foliage.box.max().y() > wood.min().y() + 0.6 * height &&
               level_distance(wood, foliage.box) < 0.35 * width_of(foliage.box);
    }
    const bool is_plant = foliage.leaves() >= plantful && foliage.stands_on_pivot();
    return is_plant ? is_over(wood.center(), foliage.box) || wood.intersects(foliage.box)
                    : reach_of(wood).intersects(foliage.box);
}

template <class Key>
void enter(std::map<Key, std::optional<std::size_t>>& sole, const Key& key, std::size_t trunk) {
    if (const auto [entry, is_new] = sole.emplace(key, trunk); !is_new) {
        entry->second.reset();
    }
}

} // namespace

Trunks::Trunks(const Inventory& inventory, const Clumps& wood)
    : inventory_(inventory), trunks_(find_trunks(wood)), reaches_(reaches_of(boxes_of(trunks_))),
      boxes_(boxes_of(trunks_)) {
    for (std::size_t trunk = 0; trunk < trunks_.size(); ++trunk) {
        const Clump& root = *trunks_[trunk].root;
        const Item& item = *root.item;
        for (std::optional node = item.placed().node;; node = item.scene->nodes[*node].parent) {
            enter(by_kin_, {item.source, node, std::nullopt}, trunk);
            enter(by_kin_, {item.source, node, inventory.lineage(item).owner}, trunk);
            if (!node) {
                break;
            }
        }
        enter(by_pivot_, {root.pivot().x(), root.pivot().y(), root.pivot().z()}, trunk);
    }
}

/// The one trunk under the nearest node that has any, or the one there with the same owner's name,
/// or the one with the same pivot.
std::optional<std::size_t> Trunks::kin_of(const Clump& foliage) const {
    const Item& item = *foliage.item;
    for (std::optional node = item.placed().node;; node = item.scene->nodes[*node].parent) {
        if (const auto any = by_kin_.find({item.source, node, std::nullopt});
            any != by_kin_.end()) {
            const auto named = by_kin_.find({item.source, node, inventory_.lineage(item).owner});
            const auto kin = any->second || named == by_kin_.end() ? any->second : named->second;
            if (kin && can_carry(trunks_[*kin], foliage)) {
                return kin;
            }
            break;
        }
        if (!node) {
            break;
        }
    }
    const auto pivot =
        by_pivot_.find({foliage.pivot().x(), foliage.pivot().y(), foliage.pivot().z()});
    const bool carries =
        pivot != by_pivot_.end() && pivot->second && can_carry(trunks_[*pivot->second], foliage);
    return carries ? pivot->second : std::nullopt;
}

std::optional<Trunks::Bearer> Trunks::bearer_of(const Clump& foliage) const {
    if (const std::optional<std::size_t> kin = kin_of(foliage)) {
        return Bearer{*kin, true};
    }
    for (const BoxTree* tree : {&boxes_, &reaches_}) {
        std::optional<std::size_t> nearest;
        for (const std::uint32_t trunk : tree->touching(foliage.box, most_neighbours)) {
            if (can_carry(trunks_[trunk], foliage) &&
                (!nearest || level_distance(trunks_[trunk].box, foliage.box) <
                                 level_distance(trunks_[*nearest].box, foliage.box))) {
                nearest = trunk;
            }
        }
        if (nearest) {
            return Bearer{*nearest, false};
        }
    }
    return std::nullopt;
}

} // namespace leafwrap::plants
