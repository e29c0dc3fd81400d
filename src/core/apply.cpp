#include "leafwrap/core/edits.hpp"
#include "leafwrap/core/remap.hpp"

#include <map>

namespace leafwrap {
namespace {

template <class T>
void apply_sets(std::vector<Channel<T>>& sets, const SetEdits<T>& edits) {
    sets.resize(std::min(sets.size(), edits.drop_from.value_or(sets.size())));
    for (const auto& write : edits.writes) {
        if (write.set < sets.size()) {
            sets[write.set] = Channel<T>(write.values, sets[write.set].name());
        } else {
            sets.emplace_back(write.values, write.name);
        }
    }
}

Array<std::uint32_t> kept_slots(const Mesh& mesh, const MeshEdit& edit) {
    if (mesh.slots.empty() || mesh.slots.size() == edit.triangles.size()) {
        return mesh.slots;
    }
    Buffer<std::uint32_t> slots;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        if (mesh.triangles[i][0] < edit.kept_vertices + edit.rejoined) {
            slots.push_back(mesh.slots[i]);
        }
    }
    return slots;
}

/// Single-sided triangles move to a second run of slots, which starts at `slot_count`.
void apply_sides(Mesh& mesh, const MeshEdit& edit, std::uint32_t slot_count) {
    const Twins twins = make_twins(edit);
    Buffer<Triangle> triangles(edit.triangles.begin(), edit.triangles.end());
    triangles.insert(triangles.end(), twins.triangles.begin(), twins.triangles.end());
    Buffer<std::uint32_t> slots(edit.triangles.size());
    for (std::size_t i = 0; i < edit.triangles.size(); ++i) {
        const std::uint32_t slot = mesh.slot(i) + (edit.sides[i] == Side::keep ? 0 : slot_count);
        slots[i] = slot;
        if (edit.sides[i] == Side::twin) {
            slots.push_back(slot);
        }
    }
    remap(mesh, edit.vertex_count(), twins.vertices);
    mesh.triangles = std::move(triangles);
    mesh.slots = std::move(slots);
}

Mesh edited(Mesh mesh, const MeshEdit& edit) {
    mesh.slots = kept_slots(mesh, edit);
    mesh.triangles = edit.triangles;
    remap(mesh, edit.kept_vertices, edit.splits);
    if (!edit.normals.empty()) {
        mesh.normals = Channel<Vec3>(edit.normals, mesh.normals.name());
    }
    apply_sets(mesh.tangent_sets, edit.tangent_sets);
    apply_sets(mesh.uv_sets, edit.uv_sets);
    apply_sets(mesh.color_sets, edit.color_sets);
    return mesh;
}

/// Gives each part of a mesh in `slot_counts` its second run of slots.
void add_single_sided_materials(Scene& scene,
                                const std::map<std::size_t, std::uint32_t>& slot_counts) {
    std::map<std::size_t, std::size_t> clones;
    for (Part& part : scene.parts) {
        const auto found = slot_counts.find(part.mesh);
        if (found == slot_counts.end()) {
            continue;
        }
        part.materials.resize(found->second, part.materials.front());
        for (std::uint32_t slot = 0; slot < found->second; ++slot) {
            const auto [clone, is_new] =
                clones.try_emplace(part.materials[slot], scene.materials.size());
            if (is_new) {
                Material material = scene.materials[part.materials[slot]];
                material.was_double_sided = std::exchange(material.double_sided, false);
                scene.materials.push_back(std::move(material));
            }
            part.materials.push_back(clone->second);
        }
    }
}

} // namespace

Scene apply(const Scene& scene, const Edits& edits) {
    Scene result = scene;
    if (edits.empty()) {
        return result;
    }
    result.stamp = edits.stamp;
    for (Material& material : result.materials) {
        material.double_sided |= std::exchange(material.was_double_sided, false);
    }
    std::map<std::size_t, std::uint32_t> slot_counts;
    for (const MeshEdit& edit : edits.meshes) {
        std::size_t target = edit.mesh;
        if (edit.copy_for_part) {
            target = result.parts[*edit.copy_for_part].mesh = result.meshes.size();
            result.meshes.emplace_back();
        }
        Mesh& mesh = result.meshes[target] = edited(scene.meshes[edit.mesh], edit);
        if (!edit.sides.empty()) {
            const std::uint32_t slot_count =
                mesh.slots.empty() ? 1
                                   : 1 + *std::max_element(mesh.slots.begin(), mesh.slots.end());
            apply_sides(mesh, edit, slot_count);
            slot_counts[target] = slot_count;
        }
    }
    add_single_sided_materials(result, slot_counts);
    return result;
}

} // namespace leafwrap
