#include "selection.hpp"

#include "fingerprints.hpp"
#include "frames.hpp"
#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/vertex_frames.hpp"

#include <unordered_map>

namespace leafwrap::pipeline {
namespace {

bool is_all_foliage(const Array<Leaf>& leaves) {
    return std::count(leaves.begin(), leaves.end(), Leaf::none) == 0;
}

/// Gives leaves their own copy of each vertex that they share with wood.
void split_from_wood(Draft& draft, const Array<Leaf>& leaves) {
    const Mesh& mesh = draft.mesh;
    Buffer<Triangle> wood;
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        if (leaves[i] == Leaf::none) {
            wood.push_back(mesh.triangles[i]);
        }
    }
    const Buffer<std::uint8_t> in_wood = used_vertices(std::move(wood), mesh.positions.size());
    Buffer<Triangle> triangles(mesh.triangles.begin(), mesh.triangles.end());
    Buffer<std::uint32_t> sources;
    std::unordered_map<std::uint32_t, std::uint32_t> copies;
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        for (std::uint32_t& vertex : triangles[i]) {
            if (leaves[i] != Leaf::none && in_wood[vertex] != 0) {
                const auto [copy, is_new] =
                    copies.try_emplace(vertex, in_wood.size() + sources.size());
                if (is_new) {
                    sources.push_back(vertex);
                }
                vertex = copy->second;
            }
        }
    }
    draft.split(std::move(sources), std::move(triangles));
}

Array<Triangle> triangles_of(const Member& member, const Canvas& canvas) {
    const Array<Triangle>& all = canvas.draft->mesh.triangles;
    if (member.triangles.empty() && is_all_foliage(canvas.leaves)) {
        return all;
    }
    Buffer<Triangle> triangles;
    for (const std::uint32_t triangle : member.triangles) {
        triangles.push_back(all[triangle]);
    }
    for (std::size_t i = 0; member.triangles.empty() && i < all.size(); ++i) {
        if (canvas.leaves[i] != Leaf::none) {
            triangles.push_back(all[i]);
        }
    }
    return triangles;
}

/// Fills in the shares of one canvas, whose placements are still to be set.
void prepare(Canvas& canvas, const std::vector<Share*>& shares) {
    Draft& draft = *canvas.draft;
    const Format& format = canvas.file->history.bare.format;
    if (format.splits_vertices && !is_all_foliage(canvas.leaves)) {
        split_from_wood(draft, canvas.leaves);
    }
    add_missing_normals(draft, format, canvas.leaves);
    draft.record.work.wrap.emplace();

    const Mesh& mesh = draft.mesh;
    Buffer<std::uint8_t> changed;
    for (Share* share : shares) {
        share->foliage = {mesh.positions, triangles_of(*share->member, canvas)};
        const Array<Triangle>& triangles = share->foliage.triangles;
        share->placed_shape = hash_shape(mesh.positions, triangles);
        canvas.shape += share->placed_shape;
        canvas.triangles += triangles.size();
        if (triangles.size() == mesh.triangles.size() &&
            mesh.positions.size() <= 3 * triangles.size()) {
            continue;
        }
        changed.resize(mesh.positions.size(), 0);
        Buffer<std::uint32_t> vertices;
        for (const std::uint32_t vertex : triangles.as<std::uint32_t>()) {
            if (std::exchange(changed[vertex], 1) == 0) {
                vertices.push_back(vertex);
            }
        }
        share->vertices = std::move(vertices);
    }
    if (changed.empty()) {
        canvas.directions.resize(mesh.positions.size());
    } else {
        const Array<Vec3> normals = mesh.normals.values();
        canvas.directions.assign(normals.begin(), normals.end());
        draft.edit.changed = std::move(changed);
    }
}

} // namespace

Transform upright_turn(UpAxis axis) {
    Transform turn = Transform::Identity();
    if (axis == UpAxis::z) {
        turn.linear() << 1, 0, 0, 0, 0, 1, 0, -1, 0;
    } else if (axis == UpAxis::x) {
        turn.linear() << 0, -1, 0, 1, 0, 0, 0, 0, 1;
    }
    return turn;
}

std::vector<Source> bare_sources(const std::deque<FileDraft>& files, const Transform& upright) {
    std::vector<Source> sources;
    for (const FileDraft& file : files) {
        sources.push_back(
            {file.source->name, file.source->lod, file.history.bare, file.source->texture});
        for (Part& part : sources.back().scene.parts) {
            part.to_scene = upright * part.to_scene;
        }
    }
    return sources;
}

Selection select_foliage(const Survey& survey, std::span<const Source> sources,
                         std::deque<FileDraft>& files) {
    Selection selection;
    selection.shares.resize(survey.plants.size());
    std::unordered_map<const Draft*, std::size_t> canvas_of;
    std::vector<std::vector<Share*>> shares_of_canvas;
    for (std::size_t plant = 0; plant < survey.plants.size(); ++plant) {
        selection.shares[plant].reserve(survey.plants[plant].foliage.size());
        for (const Member& member : survey.plants[plant].foliage) {
            FileDraft& file = files[member.source];
            Draft& draft = file.draft_for(member.part, member.needs_copy);
            const auto [entry, is_new] = canvas_of.try_emplace(&draft, selection.canvases.size());
            if (is_new) {
                selection.canvases.push_back(
                    {&file, &draft, survey.parts[member.source][member.part].leaves});
                shares_of_canvas.emplace_back();
            }
            selection.shares[plant].push_back({&selection.canvases[entry->second], &member});
            shares_of_canvas[entry->second].push_back(&selection.shares[plant].back());
        }
    }
    parallel_each(shares_of_canvas.size(), 1, [&](std::size_t canvas) {
        prepare(selection.canvases[canvas], shares_of_canvas[canvas]);
    });

    for (std::size_t plant = 0; plant < survey.plants.size(); ++plant) {
        const Transform to_crown = crown_space(survey.plants[plant].bounds);
        for (Share& share : selection.shares[plant]) {
            const Part& part = sources[share.member->source].scene.parts[share.member->part];
            Foliage& foliage = share.foliage;
            foliage.placement = {to_crown * part.to_scene,
                                 foliage.positions[foliage.triangles[0][0]]};
            share.placed_shape = hash_placed(share.placed_shape, part.to_scene);
        }
    }
    return selection;
}

Array<Side> choose_sides(const Canvas& canvas, Backfaces backfaces) {
    const Scene& scene = canvas.file->history.bare;
    const Mesh& mesh = canvas.draft->mesh;
    const std::vector<std::size_t>& materials = scene.parts[canvas.draft->record.part].materials;
    if (backfaces == Backfaces::keep) {
        return {};
    }

    // A closed surface never shows its back, so it only follows the cards of its material.
    std::vector<std::uint8_t> has_cards(materials.size());
    for (std::size_t i = 0; i < canvas.leaves.size(); ++i) {
        if (canvas.leaves[i] == Leaf::open || canvas.leaves[i] == Leaf::paired) {
            has_cards[mesh.slot(i)] = 1;
        }
    }
    std::vector<std::array<Side, 4>> by_leaf;
    for (std::size_t slot = 0; slot < materials.size(); ++slot) {
        const bool flips = scene.format.states_sidedness && has_cards[slot] != 0 &&
                           scene.materials[materials[slot]].double_sided;
        const Side covered = flips ? Side::single : Side::keep;
        const Side open = flips || backfaces == Backfaces::duplicate ? Side::twin : Side::keep;
        by_leaf.push_back({Side::keep, open, covered, covered});
    }
    Buffer<Side> sides(canvas.leaves.size());
    parallel_each(sides.size(), 4 * light_grain, [&](std::size_t i) {
        sides[i] = by_leaf[mesh.slot(i)][static_cast<std::size_t>(canvas.leaves[i])];
    });
    if (std::all_of(sides.begin(), sides.end(), [](Side side) { return side == Side::keep; })) {
        return {};
    }
    return sides;
}

} // namespace leafwrap::pipeline
