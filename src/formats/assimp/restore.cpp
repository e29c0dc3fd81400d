#include "restore.hpp"

#include "leafwrap/core/digest.hpp"
#include "leafwrap/core/stamp.hpp"

#include <fmt/format.h>

#include <map>

namespace leafwrap::assimp {
namespace {

/// Exporters rename and reorder meshes, and flip V, but keep the positions and U bit for bit.
std::uint64_t identity_of(const Mesh& mesh) {
    Buffer<float> along_u;
    if (!mesh.uv_sets.empty()) {
        for (const Vec2& uv : mesh.uv_sets.front().values()) {
            along_u.push_back(uv.x());
        }
    }
    return Digest().add(mesh.positions).add(Array<float>(std::move(along_u))).value();
}

template <class T>
SetEdits<T> rewrite_sets(const std::vector<Channel<T>>& sets, std::string_view stem) {
    SetEdits<T> edits;
    for (std::size_t set = 0; set < sets.size(); ++set) {
        const std::string& name = sets[set].name();
        edits.drop_from = 0;
        edits.writes.push_back(
            {set, name.empty() ? fmt::format("{}{}", stem, set) : name, sets[set].values()});
    }
    return edits;
}

} // namespace

Edits restore_channels(const Scene& exported, const std::vector<Mesh>& originals) {
    // Meshes that differ only in other channels are taken in their order.
    std::multimap<std::uint64_t, const Mesh*> by_identity;
    for (const Mesh& original : originals) {
        by_identity.emplace(identity_of(original), &original);
    }
    Edits edits;
    for (std::size_t index = 0; index < exported.meshes.size(); ++index) {
        const Mesh& mesh = exported.meshes[index];
        const auto [found, end] = by_identity.equal_range(identity_of(mesh));
        if (found == end) {
            continue;
        }
        const Mesh& original = *found->second;
        if (std::next(found) != end) {
            by_identity.erase(found);
        }
        MeshEdit edit = keep_mesh(exported, index);
        edit.changed = Buffer<std::uint8_t>(mesh.positions.size(), 0);
        if (mesh.tangent_sets.empty() && !original.tangent_sets.empty()) {
            edit.tangent_sets.writes = {{.values = original.tangent_sets.front().values()}};
        }
        if (!exported.format.v_points_down) {
            edit.uv_sets = rewrite_sets(original.uv_sets, "UV");
            edit.color_sets = rewrite_sets(original.color_sets, "Color");
        }
        if (!edit.tangent_sets.empty() || !edit.uv_sets.empty() || !edit.color_sets.empty()) {
            edits.meshes.push_back(std::move(edit));
        }
    }
    if (!edits.meshes.empty()) {
        edits.stamp = to_json(Stamp());
    }
    return edits;
}

} // namespace leafwrap::assimp
