#include "history.hpp"

#include "fingerprints.hpp"
#include "leafwrap/core/error.hpp"
#include "leafwrap/core/remap.hpp"
#include "leafwrap/pipeline/bake.hpp"

#include <unordered_set>

namespace leafwrap::pipeline {
namespace {

/// Drops the faces past the recorded vertices, if they are still the twins that were recorded.
void undo_twins(const Mesh& mesh, MeshRecord& record, MeshEdit& undo) {
    if (record.twins.empty()) {
        return;
    }
    const auto is_twin = [&](std::uint32_t vertex) { return vertex >= record.vertices; };
    Buffer<Triangle> kept;
    std::uint64_t points = 0;
    for (const Triangle& triangle : mesh.triangles) {
        if (std::none_of(triangle.begin(), triangle.end(), is_twin)) {
            kept.push_back(triangle);
        } else if (!std::all_of(triangle.begin(), triangle.end(), is_twin)) {
            record.twins.clear();
            return;
        }
    }
    for (std::size_t vertex = record.vertices; vertex < mesh.positions.size(); ++vertex) {
        points += hash_point(mesh.positions[vertex]);
    }
    if (kept.empty() || twins_digest(points, mesh.triangles.size() - kept.size()) != record.twins) {
        record.twins.clear();
        return;
    }
    undo.kept_vertices = record.vertices;
    undo.triangles = std::move(kept);
}

/// Calls `visit(triangle, was_double_sided)` for each triangle that is no twin.
template <class Visit>
void for_kept_triangles(const Scene& scene, const Past& past, const Visit& visit) {
    const Part& part = scene.parts[past.record.part];
    const Mesh& mesh = scene.meshes[part.mesh];
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        if (mesh.triangles[i][0] < past.undo.kept_vertices) {
            visit(mesh.triangles[i],
                  scene.materials[part.materials[mesh.slot(i)]].was_double_sided);
        }
    }
}

/// The claims of both operations that still hold.
std::vector<Claim> verify_claims(const Mesh& baked, MeshRecord& record) {
    std::vector<Claim> all;
    for (const Operation operation : operations) {
        if (auto& work = record.work[operation]) {
            std::erase_if(work->claims, [&](const Claim& claim) {
                return claim.digest.empty() || claim.digest != channel_digest(baked, claim.target);
            });
            all.insert(all.end(), work->claims.begin(), work->claims.end());
        }
    }
    return all;
}

/// Puts `filler` back in the sets that we claimed, then drops our own sets from the last down
/// for as long as they hold nothing else. `clear(values, target)` gives a set without a claim.
template <class T, class Clear>
SetEdits<T> undo_sets(const std::vector<Channel<T>>& sets, std::size_t own_sets,
                      const std::vector<Claim>& claims, const Array<T>& filler,
                      const Clear& clear) {
    std::map<std::size_t, Array<T>> cleared;
    for (const Claim& claim : claims) {
        if (!claim.overwrote && claim.target.is_uv() == std::is_same_v<T, Vec2>) {
            const auto set = cleared.try_emplace(claim.target.set, sets[claim.target.set].values());
            set.first->second = clear(set.first->second, claim.target);
        }
    }
    SetEdits<T> edits;
    for (std::size_t set = sets.size(); set-- > own_sets;) {
        const Array<T> values = cleared.contains(set) ? cleared[set] : sets[set].values();
        if (as_text(values.template as<char>()) != as_text(filler.template as<char>())) {
            break;
        }
        cleared.erase(set);
        edits.drop_from = set;
    }
    for (const auto& [set, values] : cleared) {
        edits.writes.push_back({.set = set, .values = values});
    }
    return edits;
}

void undo_channels(Past& past) {
    const Mesh& baked = past.baked;
    const MeshRecord& record = past.record;
    const std::vector<Claim> claims = verify_claims(baked, past.record);
    if (claims.empty()) {
        return;
    }
    Array<Vec2> padding = uv_padding(baked, record.uv_sets);
    past.undo.uv_sets = undo_sets(baked.uv_sets, record.uv_sets, claims, padding,
                                  [&](const Array<Vec2>&, const Target&) { return padding; });
    const auto whiten = [](const Array<Vec4>& values, const Target& target) -> Array<Vec4> {
        Buffer<Vec4> colors(values.begin(), values.end());
        for (Vec4& color : colors) {
            for (std::size_t which = 0; which < target.lanes.size(); ++which) {
                color[target.lane(which)] = 1;
            }
        }
        return colors;
    };
    past.undo.color_sets =
        undo_sets(baked.color_sets, record.color_sets, claims, color_padding(baked), whiten);
}

bool ends_in_copies(const Mesh& mesh, const std::vector<std::uint32_t>& sources) {
    const std::size_t first =
        mesh.positions.size() - std::min(mesh.positions.size(), sources.size());
    std::size_t copy = first;
    return std::all_of(sources.begin(), sources.end(), [&](std::uint32_t source) {
        return source < first && mesh.positions[source] == mesh.positions[copy++];
    });
}

Past verify(const Scene& scene, const MeshRecord& stamped) {
    const std::size_t index = scene.parts[stamped.part].mesh;
    Past past{.record = stamped, .baked = scene.meshes[index], .undo = keep_mesh(scene, index)};
    MeshRecord& record = past.record;
    undo_twins(past.baked, record, past.undo);
    remap(past.baked, past.undo.kept_vertices, {});
    past.baked.triangles = past.undo.triangles;

    record.single_sided = 0;
    for_kept_triangles(scene, past, [&](const Triangle& /*triangle*/, bool was_double_sided) {
        record.single_sided += was_double_sided ? 1 : 0;
    });
    record.normals = normals_digest(past.baked);
    if (record.normals != stamped.normals) {
        record.wrapped.clear();
    }
    record.tangents = tangents_digest(past.baked);
    record.lost_tangents &= record.tangents == stamped.tangents;
    for (const Operation operation : operations) {
        if (auto& work = record.work[operation]; work && work->adds_tangents) {
            work->adds_tangents = record.tangents == stamped.tangents;
            if (work->adds_tangents) {
                past.undo.tangent_sets.drop_from = 0;
            }
        }
    }
    if (!past.undo.tangent_sets.drop_from || !ends_in_copies(past.baked, record.tangent_splits)) {
        record.tangent_splits.clear();
    }
    undo_channels(past);
    return past;
}

} // namespace

Array<Vec2> uv_padding(const Mesh& mesh, std::size_t own_sets) {
    return own_sets > 0 && !mesh.uv_sets.empty()
               ? mesh.uv_sets[0].values()
               : Buffer<Vec2>(mesh.positions.size(), Vec2::Zero());
}

Array<Vec4> color_padding(const Mesh& mesh) {
    return Buffer<Vec4>(mesh.positions.size(), Vec4::Ones());
}

History read_history(const Scene& scene) {
    const Stamp stamp = parse_stamp(scene.stamp);
    History history{.sections = stamp.sections};
    Edits undo{.stamp = scene.stamp};
    std::vector<MeshRecord> records;
    for (const MeshRecord& stamped : stamp.meshes) {
        if (stamped.part < scene.parts.size() &&
            !history.meshes.contains(scene.parts[stamped.part].mesh)) {
            Past past = verify(scene, stamped);
            records.push_back(past.record);
            undo.meshes.push_back(past.undo);
            history.meshes.emplace(past.undo.mesh, std::move(past));
        }
    }
    for (const Operation operation : operations) {
        const auto& section = stamp.sections[operation];
        history.intact[operation] = section && section->baked == baked_digest(records, operation);
    }
    history.bare = apply(scene, undo);
    history.bare.stamp.clear();
    return history;
}

Array<Side> earlier_sides(const Scene& scene, const Past& past) {
    if (past.record.twins.empty() && past.record.single_sided == 0) {
        return {};
    }
    // A twin polygon may be triangulated otherwise than its source, so they are matched by their
    // corners: a triangle has a twin if twins stand at all three.
    const Mesh& mesh = scene.meshes[past.undo.mesh];
    const Array<Vec3> normals = mesh.normals.values();
    const auto corner = [&](std::size_t vertex) {
        return hash_point(mesh.positions[vertex]) +
               (normals.empty() ? 0 : 3 * hash_point(normals[vertex]));
    };
    std::unordered_set<std::uint64_t> twinned;
    for (std::size_t vertex = past.undo.kept_vertices; vertex < mesh.positions.size(); ++vertex) {
        twinned.insert(corner(vertex));
    }
    Buffer<Side> sides;
    for_kept_triangles(scene, past, [&](const Triangle& triangle, bool was_double_sided) {
        const bool twin = std::all_of(triangle.begin(), triangle.end(), [&](std::uint32_t vertex) {
            return twinned.contains(corner(vertex));
        });
        sides.push_back(twin ? Side::twin : was_double_sided ? Side::single : Side::keep);
    });
    if (std::count(sides.begin(), sides.end(), Side::twin) + sides.size() !=
        mesh.triangles.size()) {
        fail(Error::Kind::refused,
             "the back-face twins of mesh '{}' cannot be told from its own faces; run outline on "
             "the original, then bake",
             mesh.name);
    }
    return sides;
}

} // namespace leafwrap::pipeline

leafwrap::Scene leafwrap::without_bake(const Scene& scene) {
    return pipeline::read_history(scene).bare;
}
