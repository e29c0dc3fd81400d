#include "solids.hpp"

#include "spread.hpp"

namespace leafwrap::plants {
namespace {

/// Blades are several and of one size, while a trunk outweighs its branches.
constexpr double fewest_blades = 4;
constexpr double blades_alike = 0.65;
constexpr std::size_t most_neighbours = 16;

/// Whether a closed surface is really cards: each quad shows the whole texture, and a shader turns
/// it to the camera.
bool is_hull_of_cards(const Patch& patch) {
    constexpr std::size_t samples = 64;
    const Mesh& mesh = patch.item->mesh();
    // Quads that show the whole texture share no vertex.
    if (mesh.uv_sets.empty() || mesh.triangles.size() < 3 * samples ||
        mesh.positions.size() < 3 * mesh.triangles.size() / 2 ||
        patch.tally({Shape::solid, Shape::shell}).triangles != mesh.triangles.size()) {
        return false;
    }
    const Array<Vec2> uvs = mesh.uv_sets[0].values();
    std::size_t whole = 0;
    std::size_t square = 0;
    for (std::size_t which = 0; which < samples; ++which) {
        const auto [a, b, c] = mesh.triangles[spread_index(which, samples, mesh.triangles.size())];
        const Vec2 low = uvs[a].cwiseMin(uvs[b]).cwiseMin(uvs[c]);
        const Vec2 high = uvs[a].cwiseMax(uvs[b]).cwiseMax(uvs[c]);
        whole += low.isZero(0.02F) && high.isOnes(0.02F) ? 1 : 0;
        const Vec3 normal =
            (mesh.positions[b] - mesh.positions[a]).cross(mesh.positions[c] - mesh.positions[a]);
        square += normal.normalized().cwiseAbs().minCoeff() < 1e-3F ? 1 : 0;
    }
    // Voxels and extrusions are mapped so too, but their faces lie along an axis.
    return 10 * whole >= 9 * samples && 4 * square < samples;
}

std::vector<Box3d> leafy_boxes(const std::vector<const Patch*>& level) {
    std::vector<Box3d> boxes;
    for (const Patch* patch : level) {
        if (patch->naming.hint == Hint::leaf) {
            boxes.push_back(patch->item->place(patch->tally().box));
        }
    }
    return boxes;
}

} // namespace

Solids::Solids(const std::vector<const Patch*>& level) : leafy_(leafy_boxes(level)), tree_(leafy_) {
    Box3d all;
    for (const Patch* patch : level) {
        all.extend(patch->item->place(patch->tally().box));
    }
    ground_ = all.min().y() + 0.05 * all.sizes().y();
}

bool Solids::carries_leaves(const Box3d& box) const {
    const std::vector<std::uint32_t> nearby = tree_.touching(box, most_neighbours);
    return std::any_of(nearby.begin(), nearby.end(), [&](std::uint32_t other) {
        const Box3d& above = leafy_[other];
        return is_over(box.center(), above) && above.max().y() > box.max().y() &&
               above.min().y() > box.min().y() + 0.25 * box.sizes().y();
    });
}

Solids::Ruling Solids::rule(const Patch& patch, const Neighbourhood& around) const {
    const Naming& naming = patch.naming;
    const Tally all = patch.tally();
    const Tally tubes = patch.tally({Shape::tube});
    const bool mostly_tubes = 2 * tubes.area > all.area;
    const bool is_tuft =
        mostly_tubes &&
        tubes.peers() >= std::max(fewest_blades, blades_alike * static_cast<double>(tubes.pieces));
    if (is_tuft && naming.hint <= Hint::plant && naming.words.has(Word::spike)) {
        return {Reach::limbs, "named as grass or needles"};
    }
    if (naming.hint != Hint::leaf) {
        // Faces that were never unwrapped show the whole texture too, on cushions and taps.
        if ((naming.hint <= Hint::nearby || patch.is_cut_out()) && is_hull_of_cards(patch)) {
            return {Reach::whole, "each quad shows the whole texture, as a card does"};
        }
        const bool may_be_crown = naming.hint <= Hint::nearby && !mostly_tubes && !around.has_cards;
        return may_be_crown ? Ruling{{}, "solid, and not named as leaves", true} : Ruling{};
    }
    if (naming.by_material && around.shares_with_cards && !around.in_crown) {
        return {{}, "shares the leaves' material, but is outside the crown"};
    }
    const Box3d box = patch.item->place(all.box);
    const bool stands = box.min().y() < ground_ && !is_tuft;
    const bool is_wood =
        mostly_tubes ? around.in_crown || (stands && (is_upright(box) || carries_leaves(box)))
                     : stands && is_upright(box) && carries_leaves(box);
    if (is_wood) {
        return {{}, "named as leaves, but shaped or placed like wood", !around.in_crown};
    }
    return {mostly_tubes ? Reach::limbs : Reach::solids, "named as leaves"};
}

} // namespace leafwrap::plants
