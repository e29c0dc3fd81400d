#include "roster.hpp"

#include "habit.hpp"
#include "leafwrap/plants/lod_name.hpp"

#include <fmt/format.h>

#include <set>

namespace leafwrap::plants {
namespace {

using MeshKey = std::pair<std::size_t, std::size_t>;

MeshKey mesh_of(const Item& item) { return {item.source, item.placed().mesh}; }

/// Whether two placements put a clump in the same place, to a thousandth of its size.
bool coincide(const Transform& a, const Transform& b, const Clump& clump) {
    double gap = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3d point =
            clump.heap.box.corner(static_cast<Box::CornerType>(corner)).cast<double>();
        gap = std::max(gap, (a * point - b * point).norm());
    }
    return gap <= 1e-3 * clump.size();
}

/// A stand's clumps in an order that its instances share.
Clumps by_mesh(const Stand& stand) {
    Clumps clumps = stand.foliage;
    std::stable_sort(clumps.begin(), clumps.end(), [](const Clump* a, const Clump* b) {
        return mesh_of(*a->item) < mesh_of(*b->item);
    });
    return clumps;
}

/// Whether one transform takes each clump to its counterpart.
bool is_moved_whole(const Clumps& original, const Clumps& instance) {
    const Transform move = instance.front()->item->placed().to_scene *
                           original.front()->item->placed().to_scene.inverse();
    return std::equal(
        original.begin(), original.end(), instance.begin(), [&](const Clump* a, const Clump* b) {
            return coincide(move * a->item->placed().to_scene, b->item->placed().to_scene, *b);
        });
}

/// The triangles of some of a part's clumps, ascending.
Array<std::uint32_t> triangles_of(std::span<const Clump* const> clumps) {
    const Item& item = *clumps.front()->item;
    const Dissection& cut = item.model->cut;
    Buffer<std::uint32_t> triangles;
    for (const Clump* clump : clumps) {
        for (const std::uint32_t piece : clump->heap.pieces) {
            for (const std::uint32_t triangle : cut.triangles_of(cut.pieces[piece])) {
                triangles.push_back(triangle - item.first_triangle);
            }
        }
    }
    std::sort(triangles.begin(), triangles.end());
    return triangles;
}

std::string name_of(const Inventory& inventory, const Item& item) {
    const std::string& file = inventory.sources[item.source].name;
    const std::string& node =
        item.scene->nodes[inventory.lineage(item).title.value_or(item.placed().node)].name;
    const std::string name = node.empty() ? file.substr(0, file.rfind('.')) : node;
    const std::optional<LodName> level = parse_lod_name(name);
    return level && !level->stem.empty() ? level->stem : name;
}

class Roster {
public:
    Roster(const Inventory& inventory, Survey& survey) : inventory_(inventory), survey_(survey) {
        for (const Item& item : inventory.items) {
            if (item.instanced && entry(item).leaves.empty()) {
                drawn_plain_.insert(mesh_of(item));
            }
        }
    }

    void add(Stand stand) {
        drop_fixed_twigs(stand);
        if (stand.foliage.empty() || stand.foliage.front()->level() != stand.reference_lod) {
            return;
        }
        const Clumps clumps = by_mesh(stand);
        Kind kind;
        for (const Clump* clump : clumps) {
            kind.emplace_back(mesh_of(*clump->item), clump->leafage->tally.triangles);
        }
        const auto original = originals_.find(kind);
        std::size_t plant = survey_.plants.size();
        if (original != originals_.end() && is_moved_whole(original->second.clumps, clumps)) {
            plant = original->second.plant;
            ++survey_.plants[plant].instances;
        } else if (add_plant(stand)) {
            originals_.try_emplace(std::move(kind), Original{clumps, plant});
        }
        if (plant < survey_.plants.size()) {
            for (const Clump* clump : clumps) {
                entry(*clump->item).plant = entry(*clump->item).plant.value_or(plant);
            }
        }
    }

    /// Gives each part that holds wood and no foliage to the plant that it fits best.
    void add_wood(const std::vector<Clump>& wood) {
        const BoxTree tree(trunks_);
        for (const Clump& clump : wood) {
            PartSurvey& part = entry(*clump.item);
            const auto misfit = [&](std::uint32_t plant) {
                return (trunks_[plant].center() - clump.box.center()).norm();
            };
            std::vector<std::uint32_t> nearby = tree.touching(clump.box, 16);
            std::erase_if(nearby, [&](std::uint32_t plant) {
                return !padded(trunks_[plant], 0.1 * trunks_[plant].diagonal().norm())
                            .contains(clump.box);
            });
            if (!part.plant && !nearby.empty()) {
                part.plant = *std::min_element(
                    nearby.begin(), nearby.end(),
                    [&](std::uint32_t a, std::uint32_t b) { return misfit(a) < misfit(b); });
                survey_.plants[*part.plant].wood.push_back(
                    {clump.item->source, clump.item->part, clump.level()});
            }
        }
    }

private:
    /// Meshes, and how much of each is foliage.
    using Kind = std::vector<std::pair<MeshKey, std::size_t>>;

    struct Original {
        Clumps clumps;
        std::size_t plant = 0;
    };

    PartSurvey& entry(const Item& item) { return survey_.parts[item.source][item.part]; }

    /// Twigs that are instanced on the GPU cannot be copied, and one set of normals would be wrong
    /// for all but one of them.
    void drop_fixed_twigs(Stand& stand) {
        std::map<MeshKey, std::size_t> uses;
        for (const Clump* clump : stand.foliage) {
            const Item& item = *clump->item;
            if (item.instanced && !item.placed().can_copy && ++uses[mesh_of(item)] == 2 &&
                fixed_.insert(mesh_of(item)).second) {
                survey_.doubts.push_back(fmt::format("'{}' is instanced on the GPU within a crown, "
                                                     "so it was left alone; to wrap it, "
                                                     "export it with a node for each instance",
                                                     item.scene->nodes[item.placed().node].name));
            }
        }
        std::erase_if(stand.foliage,
                      [&](const Clump* clump) { return fixed_.contains(mesh_of(*clump->item)); });
    }

    /// Gives whether its meshes are baked as they are, so that they serve its instances too.
    bool add_plant(const Stand& stand) {
        const Item& first = *stand.foliage.front()->item;
        Plant plant{.name = name_of(inventory_, first), .reference_lod = stand.reference_lod};
        bool serves_instances = true;
        for (auto begin = stand.foliage.begin(), end = begin; begin != stand.foliage.end();
             begin = end) {
            end = std::find_if(begin, stand.foliage.end(),
                               [&](const Clump* clump) { return clump->item != (*begin)->item; });
            serves_instances &= add_member({begin, end}, plant) && (*begin)->item->instanced;
        }
        if (plant.foliage.empty() || plant.foliage.front().lod != plant.reference_lod) {
            return false;
        }
        Words words = inventory_.patches[first.first_patch].naming.words;
        words.add(inventory_.lineage(first).above);
        words.add(read_words(inventory_.sources[first.source].name));
        describe_form(stand, words, plant);
        trunks_.push_back(stand.wood.isEmpty() ? stand.crown : stand.wood);
        survey_.plants.push_back(std::move(plant));
        return serves_instances;
    }

    /// Lists the clumps of one part, and gives whether it keeps its mesh.
    bool add_member(std::span<const Clump* const> clumps, Plant& plant) {
        const Clump& clump = *clumps.front();
        const Item& item = *clump.item;
        const Item& holder = *holders_.try_emplace(mesh_of(item), &item).first->second;
        const bool is_taken = &holder != &item;
        if (is_taken && !entry(holder).plant && holder.level.number != item.level.number &&
            !drawn_plain_.contains(mesh_of(item)) &&
            coincide(holder.placed().to_scene, item.placed().to_scene, clump)) {
            return true; // Two levels of this plant draw one mesh.
        }
        if (is_taken && !item.placed().can_copy) {
            return false;
        }
        std::size_t pieces = 0;
        for (const Clump* some : clumps) {
            pieces += some->heap.pieces.size();
        }
        const bool needs_copy =
            item.placed().can_copy && (is_taken || drawn_plain_.contains(mesh_of(item)));
        plant.foliage.push_back({item.source, item.part, clump.level(), needs_copy,
                                 pieces < clump.leafage->pieces.size() ? triangles_of(clumps)
                                                                       : Array<std::uint32_t>()});
        return !needs_copy;
    }

    const Inventory& inventory_;
    Survey& survey_;
    /// The part whose normals each mesh takes.
    std::map<MeshKey, const Item*> holders_;
    /// Meshes that are also drawn where they are not foliage, and so must stay as they are.
    std::set<MeshKey> drawn_plain_;
    std::set<MeshKey> fixed_;
    std::map<Kind, Original> originals_;
    /// For each plant.
    std::vector<Box3d> trunks_;
};

} // namespace

void list_plants(const Inventory& inventory, const Clumping& clumps,
                 const std::vector<Stand>& stands, Survey& survey) {
    Roster roster(inventory, survey);
    for (const Stand& stand : stands) {
        roster.add(stand);
    }
    roster.add_wood(clumps.wood);
}

} // namespace leafwrap::plants
