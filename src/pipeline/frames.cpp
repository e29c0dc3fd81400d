#include "frames.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/patches.hpp"
#include "leafwrap/geometry/vertex_frames.hpp"
#include "leafwrap/stages/tangents.hpp"

namespace leafwrap::pipeline {
namespace {

/// Faces within a tenth of a degree of one plane can share a flat normal.
constexpr float coplanar_cosine = 0.999998F;
/// Tangents follow the UVs if nine in ten lie within 45 degrees of where U grows.
constexpr float following_share = 0.9F;
constexpr float following_cosine = 0.7F;
/// A frame that is further from orthonormal than this would bend a packed direction visibly.
constexpr float frame_tolerance = 0.002F;

void split_at_creases(Draft& draft, const Array<Leaf>& smooth) {
    const Mesh& mesh = draft.mesh;
    Buffer<Vec3> facing(mesh.positions.size(), Vec3::Zero());
    Buffer<Triangle> triangles(mesh.triangles.begin(), mesh.triangles.end());
    Buffer<std::uint32_t> sources;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const Vec3 normal =
            unit_or(area_vector(corners_of(mesh.positions, triangles[i])), Vec3::Zero());
        if (normal.isZero() || (!smooth.empty() && smooth[i] != Leaf::none)) {
            continue;
        }
        for (std::uint32_t& vertex : triangles[i]) {
            if (facing[vertex].isZero()) {
                facing[vertex] = normal;
            } else if (facing[vertex].dot(normal) < coplanar_cosine) {
                sources.push_back(vertex);
                vertex = static_cast<std::uint32_t>(facing.size() + sources.size() - 1);
            }
        }
    }
    draft.split(std::move(sources), std::move(triangles));
}

/// The UVs that a tangent set belongs to: for the first, the normal map's. Empty if none.
Array<Vec2> uvs_for(const FileDraft& file, const Draft& draft, std::size_t tangent_set) {
    const Scene& scene = file.history.bare;
    std::size_t set = tangent_set;
    for (const std::size_t material : scene.parts[draft.record.part].materials) {
        if (tangent_set == 0 && scene.materials[material].normal_uv_set) {
            set = *scene.materials[material].normal_uv_set;
            break;
        }
    }
    return set < draft.record.uv_sets ? draft.mesh.uv_sets[set].values() : Array<Vec2>();
}

bool follow_uvs(const Draft& draft, const Array<Vec4>& tangents, const Buffer<Vec3>& along_u) {
    const Array<Vec3> normals = draft.read.normals.values();
    std::size_t changed = 0;
    std::size_t following = 0;
    for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
        if (draft.edit.changes(vertex)) {
            const Vec3 normal = unit_or(normals[vertex], Vec3::Zero());
            const Vec3 expected = along_u[vertex] - along_u[vertex].dot(normal) * normal;
            const Vec3 stored = unit_or(tangents[vertex].head<3>(), Vec3::Zero());
            following += stored.dot(expected) >= following_cosine * expected.norm() ? 1 : 0;
            ++changed;
        }
    }
    return static_cast<float>(following) >= following_share * static_cast<float>(changed);
}

} // namespace

void add_missing_normals(Draft& draft, const Format& format, const Array<Leaf>& smooth) {
    if (draft.mesh.normals.present()) {
        return;
    }
    if (format.splits_vertices) {
        split_at_creases(draft, smooth);
    }
    draft.mesh.normals = draft.read.normals = Channel<Vec3>(geometric_normals(draft.mesh));
    draft.adds_normals = draft.writes_normals = true;
}

void rebuild_tangents(const FileDraft& file, Draft& draft) {
    Mesh& mesh = draft.mesh;
    if (mesh.tangent_sets.empty()) {
        return;
    }
    if (draft.past.lost_tangents) {
        fail(Error::Kind::refused,
             "an earlier bake replaced the tangents of {}, which its UVs do not give; bake from "
             "the original",
             describe(file, draft));
    }
    const Array<Vec3> normals = mesh.normals.values();
    for (std::size_t set = 0; set < mesh.tangent_sets.size(); ++set) {
        const Array<Vec4> stored = mesh.tangent_sets[set].values();
        // Where tangents follow the UVs, they are rebuilt from those, which no bake changes.
        const Array<Vec2> uvs = uvs_for(file, draft, set);
        const Buffer<Vec3> along_u = uvs.empty() ? Buffer<Vec3>() : u_directions(mesh, uvs);
        const bool from_uvs =
            !uvs.empty() && (!draft.past.wrapped.empty() || follow_uvs(draft, stored, along_u));
        const Array<Vec3> facing =
            from_uvs ? Array<Vec3>(geometric_normals(mesh)) : draft.read.normals.values();
        draft.record.lost_tangents |= !from_uvs;

        Buffer<Vec4> tangents(stored.size());
        parallel_each(tangents.size(), light_grain, [&](std::size_t vertex) {
            Vec4& tangent = tangents[vertex] = stored[vertex];
            if (draft.edit.changes(vertex)) {
                if (from_uvs) {
                    tangent.head<3>() = along_u[vertex];
                }
                tangent = rebuild_tangent(tangent, facing[vertex], normals[vertex]);
            }
        });
        mesh.tangent_sets[set] = Channel<Vec4>(std::move(tangents), mesh.tangent_sets[set].name());
    }
    draft.writes_tangents = true;
}

void require_tangents(Draft& draft, Operation operation) {
    draft.record.work[operation]->adds_tangents = draft.mesh.tangent_sets.empty();
}

void add_missing_tangents(const FileDraft& file, Draft& draft) {
    const auto adds = [&](Operation operation) {
        return draft.record.work[operation] && draft.record.work[operation]->adds_tangents;
    };
    if (!draft.mesh.tangent_sets.empty()) {
        return;
    }
    if (std::none_of(operations.begin(), operations.end(), adds)) {
        draft.rejoin();
        return;
    }
    const Format& format = file.history.bare.format;
    const VertexTangents made = generate_tangents({.positions = draft.mesh.positions,
                                                   .normals = draft.mesh.normals.values(),
                                                   .uvs = uvs_for(file, draft, 0),
                                                   .triangles = draft.mesh.triangles,
                                                   .v_points_down = format.v_points_down},
                                                  format.splits_vertices);
    std::vector<std::uint32_t>& splits = draft.record.tangent_splits;
    if (draft.edit.splits.empty()) {
        splits = draft.past.tangent_splits;
    }
    splits.insert(splits.end(), made.splits.begin(), made.splits.end());
    draft.split(made.splits, made.triangles);
    draft.mesh.tangent_sets = {Channel<Vec4>(made.tangents)};
    draft.writes_tangents = true;
}

void repair_tangents(Draft& draft) {
    Mesh& mesh = draft.mesh;
    const Array<Vec3> normals = mesh.normals.values();
    const Array<Vec4> stored = mesh.tangent_sets[0].values();
    std::vector<std::size_t> broken;
    for (std::size_t vertex = 0; vertex < stored.size(); ++vertex) {
        const Vec3 tangent = stored[vertex].head<3>();
        const bool is_sound = std::abs(tangent.squaredNorm() - 1) < 10 * frame_tolerance &&
                              std::abs(tangent.dot(normals[vertex])) < frame_tolerance;
        if (!is_sound) {
            broken.push_back(vertex);
        }
    }
    if (broken.empty()) {
        return;
    }
    const bool all_change = draft.writes_normals && draft.edit.changed.empty();
    Buffer<std::uint8_t> changed(draft.edit.changed.begin(), draft.edit.changed.end());
    changed.resize(stored.size(), all_change ? 1 : 0);
    Buffer<Vec4> tangents(stored.begin(), stored.end());
    for (const std::size_t vertex : broken) {
        const Vec3 normal = unit_or(normals[vertex], up());
        tangents[vertex] = rebuild_tangent(stored[vertex], normal, normal);
        changed[vertex] = 1;
    }
    mesh.tangent_sets[0] = Channel<Vec4>(std::move(tangents), mesh.tangent_sets[0].name());
    draft.edit.changed = std::move(changed);
    draft.writes_tangents = true;
}

} // namespace leafwrap::pipeline
