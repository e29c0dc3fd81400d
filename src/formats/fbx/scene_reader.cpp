#include "scene_reader.hpp"

#include "damaged.hpp"
#include "layers.hpp"
#include "leafwrap/core/limits.hpp"
#include "leafwrap/core/parallel.hpp"
#include "materials.hpp"
#include "mesh_reader.hpp"
#include "transforms.hpp"

namespace leafwrap::fbx {
namespace {

bool is_mesh(const Object& object) { return object.is("Geometry") && object.subtype() == "Mesh"; }

bool is_channel(const Record& record) {
    return record.name == uv_layer.element || record.name == color_layer.element ||
           record.name == tangent_layer.element;
}

bool is_lod_group(const Object& model) {
    return model.subtype() == "LodGroup" ||
           std::ranges::any_of(model.children_of_type("NodeAttribute"),
                               [](const Object* held) { return held->subtype() == "LodGroup"; });
}

class SceneReader {
public:
    SceneReader(std::shared_ptr<const File> file, const Objects& objects)
        : file_(std::move(file)), objects_(objects), models_(objects.of_type("Model")),
          pictures_(read_pictures(objects)), index_in_scene_(objects.all().size(), no_index) {}

    SceneSource read() {
        read_nodes();
        read_meshes();
        const std::vector<Placement> placements = place_models();
        const Transform to_scene = file_to_scene(Properties(file_->root["GlobalSettings"]));
        for (std::size_t node = 0; node < models_.size(); ++node) {
            add_parts(node, to_scene * placements[node].world *
                                geometric_transform(models_[node]->properties));
        }
        scene_.format = {.name = "FBX"};
        scene_.images = std::move(pictures_.images);
        source_.references = std::move(pictures_.references);
        validate(scene_);
        return std::move(source_);
    }

private:
    void read_nodes() {
        for (const Object* model : models_) {
            index_in_scene_[model->index] = scene_.nodes.size();
            scene_.nodes.push_back({.name = model->name()});
        }
        children_.resize(models_.size());
        for (std::size_t parent = 0; parent < models_.size(); ++parent) {
            const bool holds_levels = is_lod_group(*models_[parent]);
            for (const Object* model : models_[parent]->children_of_type("Model")) {
                const std::size_t child = index_in_scene_[model->index];
                Node& node = scene_.nodes[child];
                if (node.parent) {
                    continue;
                }
                node.parent = parent;
                if (holds_levels) {
                    node.lod = {parent, static_cast<int>(children_[parent].size())};
                }
                children_[parent].push_back(child);
            }
        }
    }

    std::vector<Placement> place_models() const {
        std::vector<Placement> placements(models_.size());
        std::vector<std::size_t> level;
        for (std::size_t node = 0; node < models_.size(); ++node) {
            if (!scene_.nodes[node].parent) {
                level.push_back(node);
            }
        }
        std::size_t placed = 0;
        for (std::size_t depth = 1; !level.empty(); ++depth) {
            limits::check(depth, limits::nesting, "levels of nodes");
            placed += level.size();
            for (const std::size_t node : std::exchange(level, {})) {
                const std::optional<std::size_t> parent = scene_.nodes[node].parent;
                placements[node] = place_model(models_[node]->properties,
                                               parent ? placements[*parent] : Placement());
                level.insert(level.end(), children_[node].begin(), children_[node].end());
            }
        }
        if (placed < models_.size()) {
            fail_damaged("its nodes form a cycle");
        }
        return placements;
    }

    /// For each object, the most materials that any model above it has.
    std::vector<std::size_t> count_materials() const {
        std::vector<std::size_t> counts(objects_.all().size());
        for (const Object* model : models_) {
            const std::size_t count = model->children_of_type("Material").size();
            for (const Object* geometry : model->children_of_type("Geometry")) {
                counts[geometry->index] = std::max(counts[geometry->index], count);
            }
        }
        return counts;
    }

    void read_meshes() {
        std::size_t corners = 0;
        std::size_t points = 0;
        std::uint64_t channel_bytes = 0;
        for (const Object& object : objects_.all()) {
            if (is_mesh(object)) {
                index_in_scene_[object.index] = source_.geometries.size();
                source_.geometries.push_back({&object});
                const std::size_t own_corners =
                    (*object.record)["PolygonVertexIndex"].array().size();
                corners += own_corners;
                // An element with a single value still gives one to every corner.
                channel_bytes += own_corners * sizeof(Vec4) *
                                 std::ranges::count_if(object.record->children, is_channel);
                points += (*object.record)["Vertices"].array().size() / 3;
            }
        }
        limits::check(std::max(corners, points), limits::vertices, "vertices");
        limits::check(channel_bytes, limits::inflated_bytes,
                      "bytes of UV, colour and tangent sets");

        const std::vector<std::size_t> material_counts = count_materials();
        scene_.meshes.resize(source_.geometries.size());
        slot_counts_.resize(source_.geometries.size());
        parallel_each(scene_.meshes.size(), 1, [&](std::size_t i) {
            const Object& object = *source_.geometries[i].object;
            MeshSource read = read_mesh({file_, object.record}, material_counts[object.index]);
            scene_.meshes[i] = std::move(read.mesh);
            scene_.meshes[i].name = object.name();
            source_.geometries[i].polygons = std::move(read.polygons);
            slot_counts_[i] = read.slot_count;
        });
    }

    /// Reads a material when a mesh first uses it. Null stands for none.
    std::size_t material_index(const Object* material, const Mesh& mesh) {
        std::size_t& index = material != nullptr ? index_in_scene_[material->index] : unnamed_;
        if (index == no_index) {
            index = scene_.materials.size();
            scene_.materials.push_back(
                material != nullptr ? read_material(*material, pictures_, mesh) : Material());
        }
        return index;
    }

    void add_parts(std::size_t node, const Transform& to_scene) {
        const std::vector<const Object*> materials = models_[node]->children_of_type("Material");
        for (const Object::Link& link : models_[node]->children) {
            if (!is_mesh(*link.object) || !link.property.empty()) {
                continue;
            }
            Part part{.node = node,
                      .mesh = index_in_scene_[link.object->index],
                      .to_scene = to_scene,
                      .can_copy = link.object->children_of_type("Deformer").empty()};
            slots_in_all_ += slot_counts_[part.mesh];
            limits::check(slots_in_all_, limits::triangles, "material slots");
            for (std::size_t slot = 0; slot < slot_counts_[part.mesh]; ++slot) {
                part.materials.push_back(material_index(
                    slot < materials.size() ? materials[slot] : nullptr, scene_.meshes[part.mesh]));
            }
            scene_.parts.push_back(std::move(part));
            source_.connections.push_back(link.connection);
        }
    }

    std::shared_ptr<const File> file_;
    const Objects& objects_;
    std::vector<const Object*> models_;
    Pictures pictures_;
    /// By Object::index: a model's node, a geometry's mesh, a material's Material.
    std::vector<std::size_t> index_in_scene_;
    std::size_t unnamed_ = no_index;
    std::vector<std::vector<std::size_t>> children_;
    std::vector<std::uint32_t> slot_counts_;
    std::uint64_t slots_in_all_ = 0;
    SceneSource source_;
    Scene& scene_ = source_.scene;
};

} // namespace

SceneSource read_scene(const std::shared_ptr<const File>& file, const Objects& objects) {
    return SceneReader(file, objects).read();
}

} // namespace leafwrap::fbx
