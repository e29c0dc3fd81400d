#include "chains.hpp"

#include "leafwrap/core/error.hpp"
#include "stands.hpp"

#include <set>

namespace leafwrap::plants {
namespace {

/// Of the plant's diagonal. Coarse levels have larger cards, but not by this much.
constexpr double padding = 0.25;
/// A level that is smaller than this against its reference is in other units.
constexpr double least_size = 0.12;
constexpr std::size_t most_neighbours = 32;

Box3d allowance(const Stand& stand) {
    const Box3d plant = stand.crown.merged(stand.wood);
    return padded(plant, padding * plant.diagonal().norm());
}

double misfit(const Box3d& a, const Box3d& b) {
    return (a.min() - b.min()).norm() + (a.max() - b.max()).norm();
}

[[noreturn]] void refuse(const Inventory& inventory, const Clump& clump, const Stand& stand,
                         const char* fault) {
    const Item& item = *clump.item;
    fail(Error::Kind::refused,
         "LOD{} ('{}' in {}) {} the bounds of LOD{}; export all levels with the same units and "
         "pivot, or leave this one out with --exclude",
         clump.level(), item.scene->nodes[item.placed().node].name,
         inventory.sources[item.source].name, fault, stand.reference_lod);
}

/// Gives the clumps of one level to the plants that finer levels have made.
class Matcher {
public:
    Matcher(const Inventory& inventory, const std::vector<Stand>& stands)
        : inventory_(inventory), stands_(stands), tree_(allowances(stands)),
          joined_(stands.size()) {
        for (std::uint32_t index = 0; index < stands.size(); ++index) {
            for (const Clump* clump : stands[index].foliage) {
                by_chain_[clump->item->level.chain].insert(index);
                by_family_[clump->item->level.family].insert(index);
            }
        }
    }

    /// Nothing if the clump stands in for no finer foliage.
    std::optional<std::uint32_t> match(const Clump& clump) {
        const Level& level = clump.item->level;
        const std::set<std::uint32_t>& chain = by_chain_[level.chain];
        const std::set<std::uint32_t>& family = by_family_[level.family];
        std::vector<std::uint32_t> nearby = tree_.touching(clump.box, most_neighbours);
        for (const auto* kin : {&chain, &family}) {
            if (kin->size() <= most_neighbours) {
                nearby.insert(nearby.end(), kin->begin(), kin->end());
            }
        }
        if (!chain.empty()) {
            std::erase_if(nearby, [&](std::uint32_t stand) { return !chain.contains(stand); });
        }
        const auto rank = [&](std::uint32_t stand) {
            return std::tuple(!allowance(stands_[stand]).contains(clump.box),
                              !family.contains(stand), misfit(stands_[stand].crown, clump.box));
        };
        const auto best =
            std::min_element(nearby.begin(), nearby.end(),
                             [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); });
        if (best != nearby.end() &&
            (clump.is_billboard || !std::get<0>(rank(*best)) || spans(clump, nearby, *best))) {
            return *best;
        }
        // A sibling file is a level of the others, whatever its nodes are called.
        const bool has_kin = !chain.empty() || !family.empty() || inventory_.sources.size() > 1;
        if (has_kin && !clump.is_billboard) {
            refuse(inventory_, clump, stands_[best != nearby.end() ? *best : 0], "lies outside");
        }
        return std::nullopt;
    }

    Partition finish() && { return std::move(joined_).finish(); }

private:
    static std::vector<Box3d> allowances(const std::vector<Stand>& stands) {
        std::vector<Box3d> boxes(stands.size());
        std::transform(stands.begin(), stands.end(), boxes.begin(), allowance);
        return boxes;
    }

    /// Plants that a coarser level draws as one must share a field, so they become one.
    bool spans(const Clump& clump, std::vector<std::uint32_t> nearby, std::uint32_t best) {
        std::erase_if(nearby, [&](std::uint32_t stand) {
            return !stands_[stand].crown.intersects(clump.box);
        });
        Box3d all;
        for (const std::uint32_t stand : nearby) {
            all.extend(allowance(stands_[stand]));
        }
        if (nearby.empty() || !all.contains(clump.box)) {
            return false;
        }
        for (const std::uint32_t stand : nearby) {
            joined_.join(best, stand);
        }
        return true;
    }

    const Inventory& inventory_;
    const std::vector<Stand>& stands_;
    BoxTree tree_;
    DisjointSets joined_;
    std::map<std::size_t, std::set<std::uint32_t>> by_chain_;
    std::map<std::size_t, std::set<std::uint32_t>> by_family_;
};

/// A level with no wood of its own uses the first level's.
Clumps wood_at(const std::vector<Clump>& wood, int level) {
    Clumps found;
    for (const Clump& clump : wood) {
        if (clump.level() == level) {
            found.push_back(&clump);
        }
    }
    return found.empty() && level > 0 ? wood_at(wood, 0) : found;
}

/// Adds a level to the plants, and gives the clumps that belong to none.
Clumps add_level(const Inventory& inventory, const Clumps& level, std::vector<Stand>& stands) {
    if (stands.empty()) {
        return level;
    }
    Matcher matcher(inventory, stands);
    Clumps rest;
    std::map<std::uint32_t, Stand> additions;
    for (const Clump* clump : level) {
        if (const std::optional<std::uint32_t> stand = matcher.match(*clump)) {
            additions[*stand].add(*clump);
        } else {
            rest.push_back(clump);
        }
    }
    const Partition joined = std::move(matcher).finish();
    for (const auto& [stand, added] : additions) {
        const Clump& first = *added.foliage.front();
        if (first.leafage->tally.pieces >= plantful &&
            first.heap.pieces.size() == first.leafage->tally.pieces &&
            added.crown.diagonal().norm() < least_size * stands[stand].crown.diagonal().norm()) {
            refuse(inventory, first, stands[stand], "is far smaller than");
        }
        stands[stand].add(added);
    }
    stands = unite(stands, joined);
    return rest;
}

} // namespace

std::vector<Stand> chain_levels(const Inventory& inventory, const Clumping& clumps) {
    std::map<int, Clumps> levels;
    for (const Clump& clump : clumps.foliage) {
        levels[clump.level()].push_back(&clump);
    }
    std::vector<Stand> stands;
    for (const auto& [level, foliage] : levels) {
        const Clumps rest = add_level(inventory, foliage, stands);
        if (rest.empty()) {
            continue;
        }
        const std::vector<Stand> more = find_stands(inventory, rest, wood_at(clumps.wood, level));
        stands.insert(stands.end(), more.begin(), more.end());
    }
    for (Stand& stand : stands) {
        std::sort(stand.foliage.begin(), stand.foliage.end(), [](const Clump* a, const Clump* b) {
            return std::pair(a->level(), a) < std::pair(b->level(), b);
        });
    }
    std::sort(stands.begin(), stands.end(),
              [](const Stand& a, const Stand& b) { return a.foliage.front() < b.foliage.front(); });
    return stands;
}

} // namespace leafwrap::plants
