#include "stands.hpp"

#include "trunks.hpp"

namespace leafwrap::plants {
namespace {

/// Of a thicket's clumps. If so many stand on their own pivots, each is a plant.
constexpr double standing_share = 0.8;
/// Against the foliage beside it. A smaller tube is a cone, a fruit or a bauble.
constexpr double least_trunk = 0.25;
constexpr std::size_t most_neighbours = 16;

std::size_t card_count(const Stand& stand) {
    std::size_t count = 0;
    for (const Clump* clump : stand.foliage) {
        count += clump->leaves();
    }
    return count;
}

/// Which plant the names say that a part is of. Empty if they name none.
std::string_view title_of(const Inventory& inventory, const Item& item) {
    const std::optional<std::size_t> title = inventory.lineage(item).title;
    return title ? inventory.lineages[item.source][*title].owner : std::string_view();
}

/// Joins those of `which` whose boxes touch.
void join_touching(const std::vector<std::uint32_t>& which, const std::vector<Box3d>& boxes,
                   DisjointSets& sets) {
    const Partition touching = merge_touching(boxes);
    std::vector<std::optional<std::uint32_t>> firsts(touching.count);
    for (std::size_t at = 0; at < which.size(); ++at) {
        std::optional<std::uint32_t>& first = firsts[touching.sets[at]];
        first = first.value_or(which[at]);
        sets.join(*first, which[at]);
    }
}

/// Whether a crown is the smaller, and little of it is outside the other.
bool nests_in(const Box3d& crown, const Box3d& other) {
    return crown.diagonal().norm() < other.diagonal().norm() &&
           padded(other, 0.2 * crown.sizes()).contains(crown);
}

/// Joins those of `which` that are no plants by themselves to the crowns that they are in: a leaf
/// on a stalk of its own, or a short cane among taller ones.
void join_lesser(const std::vector<std::uint32_t>& which, const std::vector<Stand>& stands,
                 DisjointSets& sets) {
    std::vector<Box3d> crowns(which.size());
    std::transform(which.begin(), which.end(), crowns.begin(),
                   [&](std::uint32_t stand) { return stands[stand].crown; });
    const BoxTree tree(crowns);
    for (const std::uint32_t index : which) {
        const Stand& stand = stands[index];
        const bool is_scrap = card_count(stand) < plantful;
        for (const std::uint32_t other : tree.touching(stand.crown, most_neighbours)) {
            if (is_scrap || nests_in(stand.crown, crowns[other])) {
                sets.join(index, which[other]);
            }
        }
    }
}

/// Several stems make one plant if they rise from one place or share one crown, unless the file
/// gives each its own leaves. One stem that is placed again and again about a point is a bush too.
std::vector<Stand> join_stems(const Inventory& inventory, const std::vector<Stand>& stands,
                              const std::vector<bool>& by_kin) {
    DisjointSets sets(stands.size());
    std::vector<std::uint32_t> loose;
    std::vector<Box3d> feet;
    std::vector<Box3d> cores;
    using Node = std::optional<std::size_t>;
    std::map<std::tuple<Node, std::string_view, double, std::array<double, 3>>, std::uint32_t>
        repeats;
    for (std::uint32_t index = 0; index < stands.size(); ++index) {
        const Stand& stand = stands[index];
        const Clump& first = *stand.foliage.front();
        const Vec3d pivot = first.pivot();
        const Tally& tally = first.leafage->tally;
        if (first.heap.pieces.size() == tally.pieces &&
            padded(stand.wood, 0.1 * first.size()).contains(pivot)) {
            const Item& item = *first.item;
            const Node parent = item.scene->nodes[item.placed().node].parent;
            const auto repeat = repeats.try_emplace(
                {parent, title_of(inventory, item), tally.area, {pivot.x(), pivot.y(), pivot.z()}},
                index);
            sets.join(index, repeat.first->second);
        }
        if (!by_kin[index]) {
            loose.push_back(index);
            const Vec3d foot(stand.wood.center().x(), stand.wood.min().y(),
                             stand.wood.center().z());
            feet.push_back(padded(Box3d(foot), 0.1 * width_of(stand.crown)));
            cores.push_back(padded(stand.crown, -0.35 * stand.crown.sizes()));
        }
    }
    join_touching(loose, feet, sets);
    join_touching(loose, cores, sets);
    join_lesser(loose, stands, sets);
    return unite(stands, std::move(sets).finish());
}

/// The stands that have a trunk. `rest` receives the other foliage.
std::vector<Stand> stands_on_trunks(const Inventory& inventory, const Trunks& trunks,
                                    const Clumps& foliage, Clumps& rest) {
    std::vector<Stand> stands;
    std::vector<bool> by_kin;
    std::map<std::size_t, std::size_t> stand_of_trunk;
    for (const Clump* clump : foliage) {
        const std::optional<Trunks::Bearer> bearer = trunks.bearer_of(*clump);
        if (!bearer || (!bearer->is_kin && trunks.all()[bearer->trunk].box.diagonal().norm() <
                                               least_trunk * clump->size())) {
            rest.push_back(clump);
            continue;
        }
        const auto [entry, is_new] = stand_of_trunk.try_emplace(bearer->trunk, stands.size());
        if (is_new) {
            stands.push_back({.wood = trunks.all()[bearer->trunk].box});
            by_kin.push_back(true);
        }
        stands[entry->second].add(*clump);
        by_kin[entry->second] = by_kin[entry->second] && bearer->is_kin;
    }
    return join_stems(inventory, stands, by_kin);
}

/// Parts foliage that touches and has no trunk: a field of instances by their pivots, and variants
/// that lie at one place by their names.
std::vector<Stand> part_thicket(const Inventory& inventory, const Stand& thicket) {
    const auto stands = [](const Clump* clump) {
        return clump->leaves() > 1 && clump->stands_on_pivot();
    };
    const Clumps& clumps = thicket.foliage;
    const bool is_field =
        static_cast<double>(std::count_if(clumps.begin(), clumps.end(), stands)) >=
        standing_share * static_cast<double>(clumps.size());
    std::map<std::tuple<std::string_view, double, double>, std::size_t> numbers;
    std::vector<Stand> plants;
    for (const Clump* clump : clumps) {
        const std::string_view name = title_of(inventory, *clump->item);
        const Vec3d place = is_field ? clump->pivot() : Vec3d::Zero();
        const auto [entry, is_new] =
            numbers.try_emplace({name, place.x(), place.z()}, plants.size());
        plants.resize(numbers.size());
        plants[entry->second].add(*clump);
    }
    // Numbered lobes and fronds have names of their own too, but most are small or off the ground.
    const auto is_whole = [&](const Stand& plant) {
        return card_count(plant) >= plantful &&
               plant.crown.min().y() < thicket.crown.min().y() + 0.2 * plant.crown.sizes().y();
    };
    const bool all_named = !std::get<0>(numbers.begin()->first).empty();
    const bool apart =
        is_field && std::any_of(clumps.begin(), clumps.end(), [&](const Clump* clump) {
            return (clump->pivot() - clumps.front()->pivot()).norm() > 0.25 * clump->size();
        });
    if (apart || (all_named && std::all_of(plants.begin(), plants.end(), is_whole))) {
        return plants;
    }
    return {thicket};
}

std::vector<Stand> stands_without_trunks(const Inventory& inventory, const Clumps& foliage) {
    std::vector<Box3d> boxes;
    for (const Clump* clump : foliage) {
        boxes.push_back(
            padded(clump->box, clump->size() * (clump->leaves() < plantful ? 1 : 0.03)));
    }
    const Partition touching = merge_touching(boxes);
    std::vector<Stand> thickets(touching.count);
    for (std::size_t index = 0; index < foliage.size(); ++index) {
        thickets[touching.sets[index]].add(*foliage[index]);
    }
    std::vector<Stand> stands;
    for (const Stand& thicket : thickets) {
        const std::vector<Stand> plants = part_thicket(inventory, thicket);
        stands.insert(stands.end(), plants.begin(), plants.end());
    }
    return stands;
}

/// The lowest boughs of a spruce sweep the ground as undergrowth does, but they are of the crown's
/// material, reach into it and surround its trunk.
bool is_skirt(const Stand& stray, const Stand& plant) {
    const Item& low = *stray.foliage.front()->item;
    const Item& high = *plant.foliage.front()->item;
    return !plant.wood.isEmpty() && low.source == high.source &&
           low.placed().materials == high.placed().materials &&
           stray.crown.intersects(plant.crown) && is_over(plant.wood.center(), stray.crown) &&
           width_of(stray.crown) < 2 * width_of(plant.crown);
}

/// Whether trunkless foliage is a piece of a larger plant beside it: odd cards, or a lobe that
/// hangs in the air.
bool strays_from(const Stand& stray, const Stand& plant) {
    const Clump& first = *stray.foliage.front();
    const double size = plant.crown.diagonal().norm();
    const double ground = plant.crown.merged(plant.wood).min().y();
    const bool is_hung = stray.crown.min().y() > ground + 0.3 * stray.crown.sizes().y();
    const bool is_odd = first.leaves() < plantful;
    const bool is_twig = !plant.wood.isEmpty() && stray.crown.diagonal().norm() < 0.5 * size &&
                         stray.crown.min().y() > std::lerp(ground, plant.crown.max().y(), 0.25);
    const bool is_planted = !is_twig && first.stands_on_pivot() && first.leaves() > 1 &&
                            first.pivot() != plant.foliage.front()->pivot();
    const bool is_near = padded(plant.crown, (is_hung ? 0.3 : 0.05) * size).intersects(stray.crown);
    const bool is_smaller = stray.crown.diagonal().norm() < size;
    return !is_planted &&
           (is_skirt(stray, plant) || (is_smaller && is_near && (is_hung || is_odd)));
}

std::vector<Stand> take_in_strays(const std::vector<Stand>& stands) {
    std::vector<Box3d> reaches;
    reaches.reserve(stands.size());
    for (const Stand& stand : stands) {
        reaches.push_back(padded(stand.crown, 0.3 * stand.crown.diagonal().norm()));
    }
    const BoxTree tree(std::move(reaches));
    DisjointSets sets(stands.size());
    for (std::uint32_t index = 0; index < stands.size(); ++index) {
        const Stand& stray = stands[index];
        const auto distance = [&](std::uint32_t plant) {
            return stands[plant].crown.exteriorDistance(stray.crown.center());
        };
        std::optional<std::uint32_t> home;
        for (const std::uint32_t plant :
             tree.touching(stray.crown, stray.wood.isEmpty() ? most_neighbours : 0)) {
            if (strays_from(stray, stands[plant]) && (!home || distance(plant) < distance(*home))) {
                home = plant;
            }
        }
        sets.join(index, home.value_or(index));
    }
    return unite(stands, std::move(sets).finish());
}

/// Whether the heaps of one mesh hang in the air as lobes do when their trunk is in another file.
bool hang_together(const std::vector<Stand>& stands, const std::vector<std::uint32_t>& heaps) {
    Box3d all;
    for (const std::uint32_t heap : heaps) {
        all.extend(stands[heap].crown);
    }
    const double ground =
        std::min(all.min().y(), stands[heaps.front()].foliage.front()->pivot().y());
    return width_of(all) < 2.5 * (all.max().y() - ground) &&
           std::any_of(heaps.begin(), heaps.end(), [&](std::uint32_t heap) {
               return stands[heap].crown.min().y() > ground + 0.5 * stands[heap].crown.sizes().y();
           });
}

/// The trunkless heaps of one mesh are one plant if they are lobes, or if some are only a few
/// cards, as in a thinly sown meadow.
std::vector<Stand> keep_meshes_together(const std::vector<Stand>& stands) {
    std::map<const Item*, std::vector<std::uint32_t>> stands_of_item;
    std::vector<std::size_t> cards;
    for (std::uint32_t index = 0; index < stands.size(); ++index) {
        cards.push_back(card_count(stands[index]));
        if (stands[index].wood.isEmpty()) {
            stands_of_item[stands[index].foliage.front()->item].push_back(index);
        }
    }
    DisjointSets sets(stands.size());
    for (const auto& entry : stands_of_item) {
        const std::vector<std::uint32_t>& shared = entry.second;
        const auto is_scrap = [&](std::uint32_t stand) { return cards[stand] < plantful; };
        if (std::any_of(shared.begin(), shared.end(), is_scrap) || hang_together(stands, shared)) {
            for (const std::uint32_t stand : shared) {
                sets.join(shared.front(), stand);
            }
        }
    }
    return unite(stands, std::move(sets).finish());
}

} // namespace

std::vector<Stand> find_stands(const Inventory& inventory, const Clumps& foliage,
                               const Clumps& wood) {
    Clumps rest;
    std::vector<Stand> stands = stands_on_trunks(inventory, Trunks(inventory, wood), foliage, rest);
    const std::vector<Stand> trunkless = stands_without_trunks(inventory, rest);
    stands.insert(stands.end(), trunkless.begin(), trunkless.end());
    return keep_meshes_together(take_in_strays(stands));
}

} // namespace leafwrap::plants
