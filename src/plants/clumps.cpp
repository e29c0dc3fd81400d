#include "clumps.hpp"

namespace leafwrap::plants {
namespace {

/// In sizes of a piece. Leaves hang loosely, and limbs touch.
constexpr float leaf_gap = 0.5F;
constexpr float limb_gap = 0;

std::vector<Heap> wood_heaps(const Patch& patch, const Pick* foliage, bool instanced) {
    const Dissection& cut = patch.cut();
    const bool is_named = patch.naming.hint == Hint::wood && foliage == nullptr;
    const Shapes shapes = is_named ? any_shape : Shapes{Shape::tube};
    const Tally wood = patch.tally(shapes);
    if (wood.pieces == 0 || (foliage != nullptr && foliage->shapes.has(Shape::tube))) {
        return {};
    }
    Buffer<std::uint32_t> pieces;
    std::copy_if(patch.pieces().begin(), patch.pieces().end(), std::back_inserter(pieces),
                 [&](std::uint32_t piece) { return shapes.has(cut.pieces[piece].shape); });
    if (instanced) {
        return {{wood.box, std::move(pieces)}};
    }
    return find_heaps(cut, std::move(pieces), wood.box, limb_gap);
}

} // namespace

std::size_t Clump::leaves() const {
    const Shape shape = item->model->cut.pieces[heap.pieces[0]].shape;
    return std::max(heap.pieces.size(), shape == Shape::solid ? plantful : 0);
}

bool Clump::stands_on_pivot() const {
    const Vec3d offset = pivot() - box.center();
    return std::hypot(offset.x(), offset.z()) < 0.25 * width_of(box) &&
           offset.y() < -0.25 * box.sizes().y();
}

Clumping find_clumps(const Inventory& inventory, const std::vector<Verdict>& verdicts,
                     const Leafages& leafages) {
    Clumping clumps;
    std::map<std::tuple<const Model*, std::uint32_t, const Pick*, Hint>, std::vector<Heap>>
        known_wood;
    for (std::size_t index = 0; index < inventory.items.size(); ++index) {
        const Item& item = inventory.items[index];
        bool is_billboard = false;
        for (std::size_t number = item.first_patch; number < item.end_patch; ++number) {
            const Patch& patch = inventory.patches[number];
            const Verdict& verdict = verdicts[number];
            is_billboard |= verdict.is_billboard && verdict.foliage != nullptr;
            if (verdict.is_billboard || verdict.barred == Role::collider) {
                continue;
            }
            const auto [wood, is_new] = known_wood.try_emplace(
                {item.model, patch.number, verdict.foliage, patch.naming.hint});
            if (is_new) {
                wood->second = wood_heaps(patch, verdict.foliage, item.instanced);
            }
            for (const Heap& heap : wood->second) {
                clumps.wood.push_back({&item, item.place(heap.box), heap});
            }
        }
        if (const Leafage* leafage = leafages[index].get()) {
            const Box& box = leafage->tally.box;
            for (const Heap& heap :
                 item.instanced ? std::vector<Heap>{{box, leafage->pieces}}
                                : find_heaps(item.model->cut, leafage->pieces, box, leaf_gap)) {
                clumps.foliage.push_back(
                    {&item, item.place(heap.box), heap, leafage, is_billboard});
            }
        }
    }
    return clumps;
}

void Stand::add(const Clump& clump) {
    reference_lod = foliage.empty() ? clump.level() : reference_lod;
    foliage.push_back(&clump);
    if (clump.level() == reference_lod) {
        crown.extend(clump.box);
    }
}

void Stand::add(const Stand& other) {
    for (const Clump* clump : other.foliage) {
        add(*clump);
    }
    wood.extend(other.wood);
}

std::vector<Stand> unite(const std::vector<Stand>& stands, const Partition& sets) {
    std::vector<Stand> united(sets.count);
    for (std::size_t index = 0; index < stands.size(); ++index) {
        united[sets.sets[index]].add(stands[index]);
    }
    return united;
}

} // namespace leafwrap::plants
