#include "draft.hpp"

#include "fingerprints.hpp"
#include "leafwrap/core/error.hpp"
#include "leafwrap/core/parallel.hpp"
#include "leafwrap/core/remap.hpp"

#include <numeric>

namespace leafwrap::pipeline {
namespace {

Operation other_than(Operation operation) {
    return operation == Operation::wrap ? Operation::outline : Operation::wrap;
}

template <class T>
std::set<std::size_t> sets_of(const SetEdits<T>& edits) {
    std::set<std::size_t> sets;
    for (const auto& write : edits.writes) {
        sets.insert(write.set);
    }
    return sets;
}

/// Starts a draft from an earlier bake, and keeps what the operation that is not running did.
void carry_over(Draft& draft, const Past& past, const FileDraft& file) {
    draft.read = past.baked;
    draft.past = past.record;
    draft.edit = past.undo;
    draft.written_uv_sets = sets_of(past.undo.uv_sets);
    draft.written_color_sets = sets_of(past.undo.color_sets);

    const Operation other = other_than(file.operation);
    const auto& work = past.record.work[other];
    if (!work || !file.history.sections[other]) {
        return;
    }
    draft.record.work[other] = Work{.adds_tangents = work->adds_tangents};
    for (const Claim& claim : work->claims) {
        draft.payloads.push_back({other, claim.content, claim.target});
    }
    if (other == Operation::wrap) {
        draft.record.wrapped = past.record.wrapped;
        draft.record.lost_tangents = past.record.lost_tangents;
        draft.edit.sides = earlier_sides(file.source->scene, past);
    }
}

template <class T>
void list_writes(SetEdits<T>& edits, const std::vector<Channel<T>>& sets,
                 const std::set<std::size_t>& written) {
    edits.writes.clear();
    for (const std::size_t set : written) {
        edits.writes.push_back({set, sets[set].name(), sets[set].values()});
    }
}

void finish_edit(Draft& draft) {
    const Mesh& mesh = draft.mesh;
    MeshEdit& edit = draft.edit;
    if (draft.adds_normals) {
        edit.changed = {};
    }
    if (draft.writes_normals) {
        edit.normals = mesh.normals.values();
    } else if (edit.changed.empty()) {
        edit.changed = Buffer<std::uint8_t>(edit.vertex_count(), 0);
    }
    std::set<std::size_t> tangent_sets;
    for (std::size_t set = 0; draft.writes_tangents && set < mesh.tangent_sets.size(); ++set) {
        tangent_sets.insert(set);
    }
    list_writes(edit.tangent_sets, mesh.tangent_sets, tangent_sets);
    list_writes(edit.uv_sets, mesh.uv_sets, draft.written_uv_sets);
    list_writes(edit.color_sets, mesh.color_sets, draft.written_color_sets);
}

/// Counts the twins and the single-sided triangles, in the record and in the file's result.
void record_sides(FileDraft& file, Draft& draft, std::set<std::size_t>& single_sided_materials) {
    const Mesh& mesh = draft.mesh;
    const Array<Side>& sides = draft.edit.sides;
    const Scene& scene = file.history.bare;
    const std::vector<std::size_t>& materials = scene.parts[draft.record.part].materials;

    std::vector<std::size_t> sided(materials.size());
    Buffer<std::uint8_t> twinned(sides.empty() ? 0 : mesh.positions.size(), 0);
    std::size_t twins = 0;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        sided[mesh.slot(i)] += sides[i] == Side::keep ? 0 : 1;
        if (sides[i] == Side::twin) {
            const auto [a, b, c] = mesh.triangles[i];
            twinned[a] = twinned[b] = twinned[c] = 1;
            ++twins;
        }
    }
    const auto sums = parallel_runs(twinned.size(), light_grain, [&](auto begin, auto end) {
        std::uint64_t sum = 0;
        for (std::size_t vertex = begin; vertex < end; ++vertex) {
            sum += twinned[vertex] * hash_point(mesh.positions[vertex]);
        }
        return sum;
    });
    draft.record.twins =
        twins_digest(std::accumulate(sums.begin(), sums.end(), std::uint64_t{0}), twins);
    for (std::size_t slot = 0; slot < materials.size(); ++slot) {
        if (sided[slot] > 0 && scene.materials[materials[slot]].double_sided) {
            draft.record.single_sided += sided[slot];
            single_sided_materials.insert(materials[slot]);
        }
    }
    file.result.triangles_added += file.operation == Operation::wrap ? twins : 0;
}

std::size_t claim_count(const MeshRecord& record, Operation operation) {
    return record.work[operation] ? record.work[operation]->claims.size() : 0;
}

} // namespace

void Draft::split(const Array<std::uint32_t>& sources, const Array<Triangle>& triangles) {
    if (sources.empty()) {
        return;
    }
    const std::size_t count = edit.vertex_count();
    Buffer<std::uint32_t> splits(edit.splits.begin(), edit.splits.end());
    for (const std::uint32_t source : sources) {
        splits.push_back(source < edit.kept_vertices ? source
                                                     : edit.splits[source - edit.kept_vertices]);
    }
    edit.splits = std::move(splits);
    renumber(count, sources, triangles);
}

void Draft::rejoin() {
    const std::vector<std::uint32_t>& sources = past.tangent_splits;
    if (sources.empty() || !edit.splits.empty()) {
        return;
    }
    edit.rejoined = sources.size();
    edit.kept_vertices -= edit.rejoined;
    Buffer<Triangle> triangles(mesh.triangles.begin(), mesh.triangles.end());
    for (Triangle& triangle : triangles) {
        for (std::uint32_t& vertex : triangle) {
            vertex = vertex < edit.kept_vertices ? vertex : sources[vertex - edit.kept_vertices];
        }
    }
    renumber(edit.kept_vertices, {}, std::move(triangles));
}

void Draft::renumber(std::size_t kept, const Array<std::uint32_t>& copies,
                     const Array<Triangle>& triangles) {
    edit.triangles = mesh.triangles = read.triangles = triangles;
    edit.changed = remap(edit.changed, kept, copies);
    remap(mesh, kept, copies);
    remap(read, kept, copies);
    for (Payload& payload : payloads) {
        payload.directions = remap(payload.directions, kept, copies);
        payload.light = remap(payload.light, kept, copies);
    }
}

FileDraft::FileDraft(const Source& file, Operation running)
    : source(&file), history(read_history(file.scene)), operation(running) {
    section.method = method_revision;
    for (const auto& entry : history.meshes) {
        draft_for(entry.second.record.part, false);
    }
}

Draft& FileDraft::draft_for(std::size_t part, bool copy) {
    const std::size_t mesh = history.bare.parts[part].mesh;
    const auto copy_for_part = copy ? std::optional(part) : std::nullopt;
    const auto [entry, is_new] = drafts.try_emplace({mesh, copy_for_part});
    Draft& draft = entry->second;
    draft.record.part = part;
    if (is_new) {
        draft.mesh = draft.read = history.bare.meshes[mesh];
        draft.edit = keep_mesh(history.bare, mesh);
        draft.record.uv_sets = draft.mesh.uv_sets.size();
        draft.record.color_sets = draft.mesh.color_sets.size();
        if (const auto past = history.meshes.find(mesh); past != history.meshes.end()) {
            carry_over(draft, past->second, *this);
        }
        draft.edit.copy_for_part = copy_for_part;
    }
    return draft;
}

bool FileDraft::is_up_to_date() const {
    const auto& earlier = history.sections[operation];
    return history.intact[operation] && earlier->method == section.method &&
           earlier->settings == section.settings && earlier->reference == section.reference;
}

std::string describe(const FileDraft& file, const Draft& draft) {
    const Scene& scene = file.history.bare;
    const std::string& node = scene.nodes[scene.parts[draft.record.part].node].name;
    return fmt::format("mesh '{}' of {}", node.empty() ? draft.mesh.name : node, file.source->name);
}

void finish(FileDraft& file) {
    const Operation other = other_than(file.operation);
    bool other_intact = file.history.intact[other];
    Stamp stamp;
    std::set<std::size_t> single_sided_materials;
    for (auto& entry : file.drafts) {
        Draft& draft = entry.second;
        MeshRecord& record = draft.record;
        finish_edit(draft);
        record_sides(file, draft, single_sided_materials);
        record.vertices = draft.edit.vertex_count();
        record.normals = normals_digest(draft.mesh);
        record.tangents = tangents_digest(draft.mesh);
        other_intact &= claim_count(record, other) == claim_count(draft.past, other);
        if (record.work.wrap || record.work.outline) {
            stamp.meshes.push_back(record);
        }
        file.result.vertices_split += draft.edit.splits.size();
        file.result.meshes_copied += draft.edit.copy_for_part ? 1 : 0;
        file.result.edits.meshes.push_back(draft.edit);
    }
    std::sort(stamp.meshes.begin(), stamp.meshes.end(),
              [](const MeshRecord& a, const MeshRecord& b) { return a.part < b.part; });

    stamp.sections[file.operation] = file.section;
    stamp.sections[file.operation]->baked = baked_digest(stamp.meshes, file.operation);
    stamp.sections[other] = file.history.sections[other];
    if (stamp.sections[other]) {
        stamp.sections[other]->baked = other_intact ? baked_digest(stamp.meshes, other) : "";
    }
    if (file.operation == Operation::wrap) {
        file.result.materials_single_sided = single_sided_materials.size();
    }
    file.result.edits.stamp = to_json(stamp);
    file.result.state = FileResult::State::baked;
}

} // namespace leafwrap::pipeline
