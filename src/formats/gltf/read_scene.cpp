#include "read_scene.hpp"

#include "leafwrap/core/limits.hpp"

#include <algorithm>

namespace leafwrap::gltf {
namespace {

struct Pose {
    Vec3d translation = Vec3d::Zero();
    Eigen::Vector4d rotation = Eigen::Vector4d::UnitW();
    Vec3d scale = Vec3d::Ones();

    Transform transform() const {
        Transform result = Transform::Identity();
        result.translation() = translation;
        result.linear() =
            Eigen::Quaterniond(rotation).normalized().toRotationMatrix() * scale.asDiagonal();
        return result;
    }
};

template <class Matrix>
std::span<double> numbers_of(Matrix& matrix) {
    return {matrix.data(), static_cast<std::size_t>(matrix.size())};
}

Transform affine(const Eigen::Matrix4d& matrix) {
    Transform result = Transform::Identity();
    result.affine() = matrix.topRows<3>();
    return result;
}

Transform local_transform(const Json& node) {
    if (!list(node, "matrix").empty()) {
        Eigen::Matrix4d matrix;
        read_numbers(node, "matrix", numbers_of(matrix));
        return affine(matrix);
    }
    Pose pose;
    read_numbers(node, "translation", numbers_of(pose.translation));
    read_numbers(node, "rotation", numbers_of(pose.rotation));
    read_numbers(node, "scale", numbers_of(pose.scale));
    return pose.transform();
}

/// A lower level stands in for its node, so it hangs from the same parent.
void read_lods(const Json::array_t& json, std::vector<Node>& nodes) {
    for (std::size_t top = 0; top < nodes.size(); ++top) {
        int level = 0;
        for (const Json& id : list(extension(json[top], lod_extension), "ids")) {
            Node& lower = nodes[as_index(id, lod_extension, nodes.size())];
            nodes[top].lod = nodes[top].lod.value_or(Node::Lod{top, 0});
            lower.lod = lower.lod.value_or(Node::Lod{top, level + 1});
            lower.parent = lower.parent ? lower.parent : nodes[top].parent;
            ++level;
        }
    }
}

std::vector<Node> read_nodes(const Json::array_t& json) {
    std::vector<Node> nodes(json.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        nodes[i].name = text(json[i], "name");
        for (const Json& entry : list(json[i], "children")) {
            const std::size_t child = as_index(entry, "children", nodes.size());
            if (nodes[child].parent.value_or(i) != i) {
                damaged("node {} has two parents, or is part of a cycle", child);
            }
            nodes[child].parent = i;
        }
    }
    read_lods(json, nodes);
    return nodes;
}

struct Placement {
    Transform world = Transform::Identity();
    /// 1 for a root; 0 until it is known.
    std::size_t depth = 0;
};

std::vector<Placement> place_nodes(const Json::array_t& json, const std::vector<Node>& nodes) {
    std::vector<Placement> placed(nodes.size());
    std::vector<std::size_t> chain;
    for (std::size_t start = 0; start < nodes.size(); ++start) {
        std::optional<std::size_t> next = start;
        for (; next && placed[*next].depth == 0; next = nodes[*next].parent) {
            if (chain.size() == nodes.size()) {
                damaged("node {} is its own ancestor (a cycle)", *next);
            }
            chain.push_back(*next);
        }
        Placement above = next ? placed[*next] : Placement();
        for (; !chain.empty(); chain.pop_back()) {
            above = {above.world * local_transform(json[chain.back()]), above.depth + 1};
            limits::check(above.depth, limits::nesting, "levels of nested nodes");
            placed[chain.back()] = above;
        }
    }
    return placed;
}

/// At most the first `most` elements of an accessor. Empty if there is none.
class Elements {
public:
    Elements(const File& file, const Json& holder, std::string_view key, std::size_t width,
             std::size_t most)
        : width_(width) {
        const auto index = file.find_accessor(holder, key, width, width);
        if (!index) {
            return;
        }
        if (!file.accessors[*index].dense && file.accessors[*index].count > file.byte_count) {
            damaged("accessor {} has no data for its count", *index);
        }
        Rows rows = file.rows(*index);
        rows.count = std::min(rows.count, most);
        rows.shape = {rows.shape.component, width, rows.shape.normalized};
        values_ = to_floats(rows, width);
    }

    std::size_t size() const { return values_.size() / width_; }

    /// Leaves `matrix` as it is if there is no such element.
    template <class Matrix>
    void read(std::size_t element, Matrix& matrix) const {
        if (element < size()) {
            std::copy_n(&values_[element * width_], width_, matrix.data());
        }
    }

private:
    std::size_t width_;
    Array<float> values_;
};

/// A skinned mesh ignores its node. In the bind pose every joint places it alike, and the topmost
/// is the least likely to have been posed since.
Transform bind_pose(const File& file, const Json& skin, const std::vector<Placement>& placed) {
    std::vector<const Placement*> joints;
    for (const Json& joint : list(skin, "joints")) {
        joints.push_back(&placed[as_index(joint, "joints", placed.size())]);
    }
    if (joints.empty()) {
        return Transform::Identity();
    }
    const auto top = std::min_element(joints.begin(), joints.end(),
                                      [](auto* a, auto* b) { return a->depth < b->depth; });
    Eigen::Matrix4d inverse_bind = Eigen::Matrix4d::Identity();
    Elements(file, skin, "inverseBindMatrices", 16, joints.size())
        .read(top - joints.begin(), inverse_bind);
    return (*top)->world * affine(inverse_bind);
}

/// The placements of a node's mesh within the node: one, or one for each GPU instance.
std::vector<Transform> read_instances(const File& file, const Json& attributes) {
    // Instances cannot get meshes of their own, so they need only show a forest or a crown.
    constexpr std::size_t most = 4096;
    const Elements translations(file, attributes, "TRANSLATION", 3, most);
    const Elements rotations(file, attributes, "ROTATION", 4, most);
    const Elements scales(file, attributes, "SCALE", 3, most);
    std::vector<Transform> instances(
        std::max({translations.size(), rotations.size(), scales.size(), std::size_t{1}}));
    for (std::size_t i = 0; i < instances.size(); ++i) {
        Pose pose;
        translations.read(i, pose.translation);
        rotations.read(i, pose.rotation);
        scales.read(i, pose.scale);
        instances[i] = pose.transform();
    }
    return instances;
}

/// For each glTF mesh, the parts that a node gets by drawing it.
std::vector<std::vector<Part>> parts_by_mesh(const File& file, const std::vector<Group>& groups,
                                             Scene& scene) {
    const Json::array_t& meshes = list(file.json, "meshes");
    const std::size_t no_material = scene.materials.size();
    std::vector<std::vector<Part>> parts(meshes.size());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        Part& part = parts[groups[i].mesh].emplace_back(Part{.mesh = i});
        for (const Slot& slot : groups[i].slots) {
            const Json& primitive = list(meshes[groups[i].mesh], "primitives")[slot.primitive];
            part.materials.push_back(
                optional_index(primitive, "material", no_material).value_or(no_material));
            scene.materials.resize(std::max(scene.materials.size(), part.materials.back() + 1));
        }
    }
    return parts;
}

void read_parts(const File& file, const std::vector<Group>& groups, Scene& scene) {
    const Json::array_t& nodes = list(file.json, "nodes");
    const std::vector<Placement> placed = place_nodes(nodes, scene.nodes);
    const std::vector<std::vector<Part>> drawn = parts_by_mesh(file, groups, scene);
    std::vector<Transform> skins;
    for (const Json& skin : list(file.json, "skins")) {
        skins.push_back(bind_pose(file, skin, placed));
    }
    std::size_t primitives = 0;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        const auto mesh = optional_index(nodes[node], "mesh", drawn.size());
        if (!mesh || drawn[*mesh].empty()) {
            continue;
        }
        const auto skin = optional_index(nodes[node], "skin", skins.size());
        const Json& instances = member(extension(nodes[node], instancing_extension), "attributes");
        for (const Transform& instance : read_instances(file, instances)) {
            for (Part part : drawn[*mesh]) {
                limits::check(primitives += part.materials.size(), limits::parts, "placed meshes");
                const bool skinned =
                    skin && member(*groups[part.mesh].json, "attributes").contains("JOINTS_0");
                part.node = node;
                part.to_scene = skinned ? skins[*skin] : placed[node].world * instance;
                part.can_copy = instances.is_null();
                scene.parts.push_back(std::move(part));
            }
        }
    }
}

} // namespace

Scene read_scene(const std::shared_ptr<const File>& file, const std::vector<Group>& groups,
                 const Stamp& stamp) {
    Scene scene{.format = {.name = "glTF",
                           .v_points_down = true,
                           .states_sidedness = true,
                           .splits_vertices = true},
                .nodes = read_nodes(list(file->json, "nodes")),
                .stamp = stamp.text};
    read_materials(*file, stamp.record, scene);
    read_parts(*file, groups, scene);
    for (const Group& group : groups) {
        scene.meshes.push_back(read_mesh(file, group));
    }
    validate(scene);
    return scene;
}

} // namespace leafwrap::gltf
