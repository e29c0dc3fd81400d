#include "verdicts.hpp"

#include "billboards.hpp"
#include "likeness.hpp"
#include "solids.hpp"

#include <set>

namespace leafwrap::plants {
namespace {

/// With this many cards, a patch is a crown or a twig, and not one leaf of many.
constexpr std::size_t several_cards = 4;
/// Of a patch's area. With less in cards, and few of them, they are odd faces of something else.
constexpr double card_share = 0.25;
constexpr double cards_beside_wood = 8;

/// Alike for the instances of a patch, and for copies of them.
using Likes = std::tuple<std::uint32_t, std::size_t, double>;

Likes likes_of(const Patch& patch) {
    const Tally all = patch.tally();
    return {patch.look, all.triangles, all.area};
}

class Judge {
public:
    Judge(const Inventory& inventory, const SurveyOptions& options, Picker& picker)
        : inventory_(inventory), options_(options), picker_(picker),
          verdicts_(inventory.patches.size()) {}

    std::vector<Verdict> run() && {
        std::map<int, std::vector<const Patch*>> levels;
        const std::vector<bool> last_quads = find_last_quads(inventory_);
        for (const Patch& patch : inventory_.patches) {
            if (!patch.pieces().empty() && !settle_by_rule(patch, last_quads[index_of(patch)])) {
                levels[patch.item->level.number].push_back(&patch);
            }
        }
        for (const auto& level : levels) {
            judge_level(level.second);
        }
        return std::move(verdicts_);
    }

private:
    std::size_t index_of(const Patch& patch) const { return &patch - inventory_.patches.data(); }
    Verdict& verdict(const Patch& patch) { return verdicts_[index_of(patch)]; }

    void accept(const Patch& patch, Reach reach, std::string reason) {
        if (const Pick& pick = picker_.pick(patch, reach); !pick.pieces.empty()) {
            verdict(patch) = {&pick, std::move(reason)};
        }
    }

    void decline(const Patch& patch, std::string reason, bool doubtful) {
        verdict(patch) = {.reason = std::move(reason), .doubtful = doubtful};
    }

    /// What the user's globs and the engines' conventions decide.
    bool settle_by_rule(const Patch& patch, bool is_last_quads) {
        const std::optional<Role> barred =
            is_crown_of_billboards(patch) ? std::nullopt : patch.naming.barred;
        const bool is_asked_for =
            any_matches(options_.foliage, *patch.item->scene, patch.item->placed(), patch.material);
        if (barred && barred != Role::billboard) {
            verdict(patch).barred = barred;
        } else if (barred || is_last_quads) {
            const char* const reason =
                barred ? "named as a billboard" : "a last LOD of a few quads";
            if (options_.billboards && (is_asked_for || options_.foliage.empty())) {
                accept(patch, Reach::whole, reason);
            } else {
                verdict(patch) = {.reason = reason, .barred = Role::billboard};
            }
            verdict(patch).is_billboard = true;
        } else if (is_asked_for) {
            accept(patch, Reach::whole, "named by --foliage");
        } else if (!options_.foliage.empty()) {
            decline(patch, "not named by --foliage", false);
        } else {
            return false;
        }
        return true;
    }

    bool has_cards(const Patch& patch) {
        const Pick& cards = picker_.pick(patch, Reach::cards);
        const double area = patch.tally().area;
        return !cards.pieces.empty() &&
               (cards.tally.area >= card_share * area ||
                (cards.leaves() >= cards_beside_wood &&
                 (cards.tally.area == 0 || cards.tally.area >= card_share * card_share * area)));
    }

    void judge_level(const std::vector<const Patch*>& patches) {
        std::vector<const Patch*> open;
        for (const Patch* patch : patches) {
            has_named_leaves_ |=
                patch->naming.hint == Hint::leaf &&
                (has_cards(*patch) || 2 * patch->tally({Shape::tube}).area < patch->tally().area);
            if (!has_cards(*patch)) {
                continue;
            }
            const bool is_new = !finer_.contains(patch->look) || patch->naming.hint > Hint::wary;
            const Record finer = is_new ? Record{} : finer_[patch->look];
            if (patch->naming.hint == Hint::leaf) {
                accept(*patch, Reach::crown, "named as leaves");
            } else if (!is_new && finer.mostly_foliage()) {
                accept(*patch, Reach::cards, "foliage at a finer LOD");
            } else if (is_new || finer.foliage > 0 || patch->is_cut_out()) {
                open.push_back(patch);
            }
        }
        for (const Pool& pool : gather(open)) {
            judge_pool(pool);
        }
        judge_the_rest(patches);
        for (const Patch* patch : patches) {
            const Pick* foliage = verdict(*patch).foliage;
            finer_[patch->look].all += patch->tally().triangles;
            finer_[patch->look].foliage += foliage != nullptr ? foliage->tally.triangles : 0;
        }
    }

    /// Pools patches of one material that touch. A crown of one node a card may have one material
    /// a card too, so the rarest materials count as one.
    std::vector<Pool> gather(const std::vector<const Patch*>& patches) {
        std::map<std::uint32_t, std::size_t> cards_of_look;
        for (const Patch* patch : patches) {
            cards_of_look[patch->look] += picker_.pick(*patch, Reach::cards).pieces.size();
        }
        std::map<std::tuple<std::int64_t, Hint, bool, bool>, std::vector<const Patch*>> kinds;
        for (const Patch* patch : patches) {
            const std::int64_t look =
                cards_of_look[patch->look] < several_cards ? -1 : std::int64_t{patch->look};
            const bool may_be_ground = is_flat(patch->item->place(patch->tally().box));
            kinds[{look, patch->naming.hint, patch->is_cut_out(), may_be_ground}].push_back(patch);
        }
        std::vector<Pool> pools;
        for (const auto& kind : kinds) {
            std::vector<Box3d> boxes;
            for (const Patch* patch : kind.second) {
                const Pick& cards = picker_.pick(*patch, Reach::cards);
                const Box3d box = patch->item->place(cards.tally.box);
                boxes.push_back(padded(box, box.diagonal().norm() *
                                                (cards.pieces.size() < several_cards ? 2 : 0.05)));
            }
            const Partition touching = merge_touching(boxes);
            const std::size_t first = pools.size();
            pools.resize(first + touching.count);
            for (std::size_t index = 0; index < boxes.size(); ++index) {
                const Patch& patch = *kind.second[index];
                pools[first + touching.sets[index]].add(patch, picker_.pick(patch, Reach::cards));
            }
        }
        return pools;
    }

    void judge_pool(const Pool& pool) {
        if (!surroundings_) {
            surroundings_.emplace(inventory_, picker_);
        }
        Likeness likeness = weigh(pool, *surroundings_);
        // An artist who names the leaves as leaves can be believed about the wood.
        if (likeness.kind == Likeness::Kind::foliage && has_named_leaves_ &&
            pool.members.front().first->naming.hint == Hint::wood) {
            likeness = {Likeness::Kind::doubtful, "named as wood"};
        }
        for (const auto& member : pool.members) {
            if (likeness.kind == Likeness::Kind::foliage) {
                accept(*member.first, Reach::cards, likeness.reason);
            } else {
                decline(*member.first, likeness.reason, likeness.kind == Likeness::Kind::doubtful);
            }
        }
    }

    /// Notes where the crowns of this level and the finer ones are, and what they are made of.
    BoxTree note_crowns(const std::vector<const Patch*>& patches) {
        for (const Patch* patch : patches) {
            if (const Pick* foliage = verdict(*patch).foliage) {
                Box3d crown = patch->item->place(foliage->tally.box);
                crown.min().y() += 0.05 * crown.sizes().y(); // Clear of the ground.
                crowns_.push_back(crown);
                card_looks_.insert(patch->look);
                accepted_.insert(likes_of(*patch));
            }
        }
        crowns_ = merged_bounds(crowns_);
        return BoxTree(crowns_);
    }

    /// Judges what did not pass as cards.
    void judge_the_rest(const std::vector<const Patch*>& patches) {
        const BoxTree crowns = note_crowns(patches);
        const Solids solids(patches);
        for (const Patch* patch : patches) {
            if (verdict(*patch).foliage != nullptr || patch->naming.hint > Hint::none) {
                continue;
            }
            const Tally all = patch->tally();
            const Tally& cards = picker_.pick(*patch, Reach::cards).tally;
            const Box3d box = patch->item->place(has_cards(*patch) ? cards.box : all.box);
            const Neighbourhood around{
                .in_crown = !crowns.touching(padded(box, -0.4 * box.sizes()), 1).empty(),
                .shares_with_cards = card_looks_.contains(patch->look),
                .has_cards = !crowns_.empty()};
            if (!has_cards(*patch)) {
                const Solids::Ruling ruling = solids.rule(*patch, around);
                ruling.reach ? accept(*patch, *ruling.reach, ruling.reason)
                             : decline(*patch, ruling.reason, ruling.doubtful);
            } else if (accepted_.contains(likes_of(*patch))) {
                accept(*patch, Reach::cards, "foliage where it is placed elsewhere");
            } else if (around.in_crown && 2 * cards.area > all.area &&
                       (around.shares_with_cards || patch->is_cut_out() ||
                        patch->naming.words.has(Word::bloom))) {
                accept(*patch, Reach::cards, "within a crown");
            }
        }
    }

    /// The triangles of one material at the levels that are judged already.
    struct Record {
        std::size_t all = 0;
        std::size_t foliage = 0;

        bool mostly_foliage() const { return 10 * foliage >= 9 * all; }
    };

    const Inventory& inventory_;
    const SurveyOptions& options_;
    Picker& picker_;
    std::vector<Verdict> verdicts_;
    std::optional<Surroundings> surroundings_;
    std::map<std::uint32_t, Record> finer_;
    bool has_named_leaves_ = false;
    std::vector<Box3d> crowns_;
    std::set<std::uint32_t> card_looks_;
    std::set<Likes> accepted_;
};

} // namespace

std::vector<Verdict> judge(const Inventory& inventory, const SurveyOptions& options,
                           Picker& picker) {
    return Judge(inventory, options, picker).run();
}

} // namespace leafwrap::plants
