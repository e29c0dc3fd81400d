#include "inventory.hpp"

#include "leafwrap/core/parallel.hpp"

#include <map>

namespace leafwrap::plants {
namespace {

/// Numbers materials by all that a bake leaves alone, since a bake may clone one.
class Looks {
public:
    std::vector<std::uint32_t> of(const Scene& scene) {
        std::vector<std::uint32_t> looks;
        for (const Material& material : scene.materials) {
            const Vec4& color = material.color;
            // Sibling files number their images each in its own way, so a name is enough.
            const Key key{material.name,
                          material.alpha,
                          material.name.empty() ? material.color_image : std::nullopt,
                          {color[0], color[1], color[2], color[3]}};
            looks.push_back(numbers_.emplace(key, numbers_.size()).first->second);
        }
        return looks;
    }

private:
    using Key =
        std::tuple<std::string, Material::Alpha, std::optional<std::size_t>, std::array<float, 4>>;
    std::map<Key, std::uint32_t> numbers_;
};

/// The runs of a file's items that one node draws in one place.
std::vector<std::vector<Item*>> by_node(std::span<Item> items) {
    std::vector<Item*> sorted;
    for (Item& item : items) {
        sorted.push_back(&item);
    }
    std::stable_sort(sorted.begin(), sorted.end(), [](const Item* a, const Item* b) {
        return a->placed().node < b->placed().node;
    });
    std::vector<std::vector<Item*>> runs;
    for (Item* item : sorted) {
        const Part& last = runs.empty() ? item->placed() : runs.back().back()->placed();
        if (runs.empty() || last.node != item->placed().node || last.mesh == item->placed().mesh ||
            last.to_scene.matrix() != item->placed().to_scene.matrix()) {
            runs.emplace_back();
        }
        runs.back().push_back(item);
    }
    return runs;
}

/// Several parts' meshes as one, each with a run of slots of its own.
Mesh join_meshes(const std::vector<Item*>& run) {
    if (run.size() == 1) {
        return run.front()->mesh();
    }
    std::size_t vertex_count = 0;
    for (const Item* item : run) {
        vertex_count += item->mesh().positions.size();
    }
    Buffer<Vec3> positions(vertex_count);
    Buffer<Triangle> triangles(run.back()->first_triangle + run.back()->mesh().triangles.size());
    Buffer<std::uint32_t> slots(triangles.size());
    std::uint32_t base = 0;
    std::uint32_t first_slot = 0;
    for (const Item* item : run) {
        const Mesh& mesh = item->mesh();
        std::copy(mesh.positions.begin(), mesh.positions.end(), positions.data() + base);
        for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
            const Triangle& corners = mesh.triangles[index];
            triangles[item->first_triangle + index] = {corners[0] + base, corners[1] + base,
                                                       corners[2] + base};
            slots[item->first_triangle + index] = first_slot + mesh.slot(index);
        }
        base += mesh.positions.size();
        first_slot += item->placed().materials.size();
    }
    return {.positions = std::move(positions),
            .triangles = std::move(triangles),
            .slots = std::move(slots)};
}

/// Adds a patch for each look in each of a run's items, and gives the patch of each slot.
std::vector<std::uint32_t> add_patches(const std::vector<Item*>& run,
                                       const std::vector<std::uint32_t>& looks, const Namer& namer,
                                       std::vector<Patch>& patches) {
    const std::size_t first = patches.size();
    std::vector<std::uint32_t> slot_patches;
    std::uint32_t triangles = 0;
    for (Item* item : run) {
        item->first_triangle = std::exchange(triangles, triangles + item->mesh().triangles.size());
        item->first_patch = patches.size();
        std::map<std::uint32_t, std::uint32_t> numbers;
        for (const std::size_t material : item->placed().materials) {
            const auto [entry, is_new] = numbers.emplace(looks[material], patches.size() - first);
            if (is_new) {
                patches.push_back({item, entry->second, material, entry->first});
            }
            slot_patches.push_back(entry->second);
        }
        item->end_patch = patches.size();
    }
    for (Patch& patch : std::span(patches).subspan(first)) {
        patch.naming =
            namer.name(patch.item->placed(), patch.material, patches.size() == first + 1);
    }
    return slot_patches;
}

std::vector<Item> list_items(const Source& file, std::size_t source,
                             const std::vector<Lineage>& lineages) {
    const Scene& scene = file.scene;
    const std::vector<Level> levels = find_levels(file, lineages);
    std::vector<std::size_t> uses(scene.meshes.size());
    for (const Part& part : scene.parts) {
        ++uses[part.mesh];
    }
    std::vector<Item> items;
    items.reserve(scene.parts.size());
    for (std::size_t part = 0; part < scene.parts.size(); ++part) {
        items.push_back({.source = source,
                         .part = part,
                         .scene = &scene,
                         .level = levels[part],
                         .instanced = uses[scene.parts[part].mesh] > 1});
    }
    return items;
}

} // namespace

double Item::area_scale() const {
    const double length = std::cbrt(placed().to_scene.linear().determinant());
    return length != 0 ? length * length : 1;
}

Vec3d Item::facing(const Piece& piece) const {
    // The cofactors, which a singular transform has too.
    const Eigen::Matrix3d axes = placed().to_scene.linear();
    const Vec3d normal = piece.facing();
    return (normal.x() * axes.col(1).cross(axes.col(2)) +
            normal.y() * axes.col(2).cross(axes.col(0)) +
            normal.z() * axes.col(0).cross(axes.col(1)))
        .normalized();
}

bool Patch::is_cut_out() const {
    const Material& surface = item->scene->materials[material];
    return surface.alpha == Material::Alpha::mask ||
           (surface.alpha == Material::Alpha::blend &&
            (surface.color_image || surface.opacity_image));
}

const std::string& Patch::label() const {
    const std::string& node = item->scene->nodes[item->placed().node].name;
    const std::string& surface = item->scene->materials[material].name;
    const bool is_sole = cut().tallies.size() == 1;
    if (!surface.empty() && (!is_sole || node.empty() || naming.by_material)) {
        return surface;
    }
    return node.empty() ? item->mesh().name : node;
}

Inventory::Inventory(std::span<const Source> files, const SurveyOptions& options) : sources(files) {
    for (std::size_t source = 0; source < sources.size(); ++source) {
        lineages.push_back(trace_lineages(sources[source].scene));
        const std::vector<Item> more = list_items(sources[source], source, lineages.back());
        items.insert(items.end(), more.begin(), more.end());
    }
    Looks all_looks;
    std::vector<std::vector<Item*>> model_runs;
    std::span<Item> rest = items;
    for (std::size_t source = 0; source < sources.size(); ++source) {
        const std::size_t count = sources[source].scene.parts.size();
        const std::vector<std::uint32_t> looks = all_looks.of(sources[source].scene);
        const Namer namer(sources[source], lineages[source], options);
        std::map<std::pair<std::vector<std::size_t>, std::vector<std::uint32_t>>, const Model*>
            known;
        for (const std::vector<Item*>& run : by_node(rest.first(count))) {
            std::vector<std::size_t> meshes(run.size());
            std::transform(run.begin(), run.end(), meshes.begin(),
                           [](const Item* item) { return item->placed().mesh; });
            const auto [entry, is_new] =
                known.try_emplace({std::move(meshes), add_patches(run, looks, namer, patches)});
            if (is_new) {
                entry->second = &models.emplace_back(Model{.slot_patches = entry->first.second});
                model_runs.push_back(run);
            }
            for (Item* item : run) {
                item->model = entry->second;
            }
        }
        rest = rest.subspan(count);
    }
    parallel_each(models.size(), 1, [&](std::size_t index) {
        Model& model = models[index];
        model.mesh = join_meshes(model_runs[index]);
        model.cut = dissect(model.mesh, model.slot_patches);
    });
}

} // namespace leafwrap::plants
