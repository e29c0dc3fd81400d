#include "draft.hpp"

#include <algorithm>

namespace leafwrap::gltf {
namespace {

using Slots = std::vector<std::optional<std::size_t>>;
using UseWalker = std::function<void(const std::function<void(Json&)>&)>;

/// Closes up the list of accessors or of views. A replacement gets the index of what it replaces.
class Renumbering {
public:
    /// The first `originals` entries are the file's.
    template <class Entry>
    Renumbering(const std::vector<Entry>& entries, std::size_t originals, UseWalker for_each_use)
        : for_each_use_(std::move(for_each_use)), used_(entries.size()), slots_(originals) {
        for_each_use_([&](Json& use) {
            const std::size_t index = as_whole(use, "index");
            if (!used_[index]) {
                used_[index] = true;
                first_uses_.push_back(index);
            }
        });
        for (std::size_t i = 0; i < originals; ++i) {
            if (used_[i] || !entries[i].fate.was_used) {
                slots_[i] = i;
            }
        }
        for (const std::size_t index : first_uses_) {
            const std::optional<std::size_t> old = entries[index].fate.replaces;
            if (old && !slots_[*old]) {
                slots_[*old] = index;
            }
        }
    }

    /// Which entry has each index. An empty one is a hole that may not be closed.
    const Slots& slots() const { return slots_; }

    /// Puts every entry that any bake added in the order of its first use, so that the list does
    /// not depend on what was baked before. Holes that may not be closed are filled first.
    /// Gives the new `first_added`.
    std::optional<std::size_t> arrange(std::optional<std::size_t> first_added, bool close_holes) {
        while (slots_.size() > first_added.value_or(slots_.size()) &&
               (!slots_.back() || used_[slots_.back().value_or(0)])) {
            slots_.pop_back();
        }
        if (close_holes) {
            std::erase(slots_, std::nullopt);
        }
        std::vector<bool> placed(used_.size());
        for (const auto& slot : slots_) {
            if (slot) {
                placed[*slot] = true;
            }
        }
        const std::size_t fixed = slots_.size();
        std::size_t hole = 0;
        for (const std::size_t index : first_uses_) {
            if (!placed[index]) {
                hole =
                    std::find(slots_.begin() + hole, slots_.end(), std::nullopt) - slots_.begin();
                slots_.resize(std::max(slots_.size(), hole + 1));
                slots_[hole] = index;
            }
        }
        while (!slots_.empty() && !slots_.back()) {
            slots_.pop_back();
        }
        return slots_.size() > fixed ? std::optional(fixed) : std::nullopt;
    }

    /// Rewrites the uses and the list.
    void apply(Json& list, const Json& placeholder) const {
        std::vector<std::size_t> new_index(used_.size());
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            if (const auto& slot = slots_[i]) {
                new_index[*slot] = i;
            }
        }
        for_each_use_([&](Json& use) {
            if (const std::size_t old = as_whole(use, "index"); new_index[old] != old) {
                use = new_index[old];
            }
        });
        Json::array_t arranged;
        for (const auto& slot : slots_) {
            arranged.push_back(slot ? std::move(list[*slot]) : Json(placeholder));
        }
        list = std::move(arranged);
    }

private:
    UseWalker for_each_use_;
    std::vector<bool> used_;
    std::vector<std::size_t> first_uses_;
    Slots slots_;
};

/// What the next bake must know of each accessor, by the index that it ends up with.
std::map<std::size_t, Record::Accessor> record_accessors(const Draft& draft, const Slots& slots,
                                                         std::size_t first_added) {
    std::map<std::size_t, Record::Accessor> records;
    for (std::size_t index = 0; index < slots.size(); ++index) {
        if (const auto& slot = slots[index]) {
            const DraftAccessor& accessor = draft.accessors[*slot];
            Record::Accessor record = accessor.record;
            if (index >= first_added && accessor.fate.replaces.value_or(index) < first_added) {
                record.copy_of = accessor.fate.replaces;
            }
            if (!record.empty()) {
                records[index] = record;
            }
        }
    }
    return records;
}

} // namespace

void settle(Draft& draft, Record& record) {
    if (draft.accessors.empty()) {
        return;
    }
    // An unknown extension may hold any index, and so may whatever a view with no known use is
    // for. Then nothing moves, and a hole gets a new entry or the smallest valid one.
    const bool close_holes =
        knows_all_uses(draft.json) &&
        std::all_of(draft.views.begin(), draft.views.begin() + draft.file.views.size(),
                    [](const DraftView& view) { return view.fate.was_used; });

    Renumbering accessors(draft.accessors, draft.file.accessors.size(),
                          [&](const auto& visit) { for_each_accessor_use(draft.json, visit); });
    Slots successor = accessors.slots();
    record.first_accessor = accessors.arrange(record.first_accessor, close_holes);
    successor.resize(draft.accessors.size());
    for (const auto& slot : accessors.slots()) {
        if (slot) {
            successor[*slot] = slot;
        }
    }
    repack_views(draft, successor);
    record.accessors = record_accessors(draft, accessors.slots(),
                                        record.first_accessor.value_or(accessors.slots().size()));
    accessors.apply(draft.json["accessors"],
                    {{"componentType", Component::u8}, {"count", 1}, {"type", "SCALAR"}});
    if (draft.views.empty()) {
        return;
    }

    Renumbering views(draft.views, draft.file.views.size(), [&](const auto& visit) {
        for_each_view_use(draft.json, draft.views.size(), visit);
    });
    record.first_view = views.arrange(record.first_view, close_holes);
    views.apply(draft.json["bufferViews"], {{"buffer", 0U}, {"byteLength", 1U}});
    std::vector<DraftView> arranged;
    for (const auto& slot : views.slots()) {
        arranged.push_back(slot ? std::move(draft.views[*slot])
                                : DraftView{.stored = Rope{Bytes{'\0'}}});
    }
    draft.views = std::move(arranged);
}

} // namespace leafwrap::gltf
