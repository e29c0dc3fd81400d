#include "draft.hpp"
#include "uri.hpp"

#include "leafwrap/formats/gltf/gltf.hpp"

namespace leafwrap {
namespace gltf {
namespace {

Json named(const std::string& name) { return name.empty() ? Json::object() : Json{{"name", name}}; }

Json add_attributes(Draft& draft, const Mesh& mesh) {
    Json attributes;
    const auto add = [&](const std::string& name, const Rows& rows) {
        if (rows.count > 0) {
            attributes[name] = draft.add_accessor(content_of(rows));
        }
    };
    add("POSITION", float_rows(mesh.positions));
    draft.measure(attributes["POSITION"].get<std::size_t>());
    add("NORMAL", float_rows(mesh.normals.values()));
    if (!mesh.tangent_sets.empty()) {
        add("TANGENT", float_rows(mesh.tangent_sets.front().values()));
    }
    for (std::size_t set = 0; set < mesh.uv_sets.size(); ++set) {
        add(fmt::format("TEXCOORD_{}", set), float_rows(mesh.uv_sets[set].values()));
    }
    for (std::size_t set = 0; set < mesh.color_sets.size(); ++set) {
        add(fmt::format("COLOR_{}", set), float_rows(mesh.color_sets[set].values()));
    }
    return attributes;
}

/// A primitive with no material for each slot that has triangles.
std::map<std::size_t, Json> add_primitives(Draft& draft, const Mesh& mesh) {
    std::map<std::size_t, Buffer<Triangle>> by_slot;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        by_slot[mesh.slot(i)].push_back(mesh.triangles[i]);
    }
    std::map<std::size_t, Json> primitives;
    const Json attributes = by_slot.empty() ? Json() : add_attributes(draft, mesh);
    const Component type = fit_index(Component::u16, mesh.positions.size() - 1);
    for (auto& [slot, triangles] : by_slot) {
        const auto all = Array<Triangle>(std::move(triangles)).as<std::uint32_t>();
        primitives[slot] = {{"attributes", attributes},
                            {"indices", draft.add_accessor(index_content({all}, type))}};
    }
    return primitives;
}

/// The glTF mesh of each part that has triangles. Parts that look alike share one.
std::vector<std::optional<std::size_t>> add_meshes(Draft& draft, const Scene& scene) {
    std::map<std::size_t, std::map<std::size_t, Json>> primitives;
    std::map<std::pair<std::size_t, std::vector<std::size_t>>, std::size_t> known;
    std::vector<std::optional<std::size_t>> drawn(scene.parts.size());
    for (std::size_t i = 0; i < scene.parts.size(); ++i) {
        const Part& part = scene.parts[i];
        const Mesh& mesh = scene.meshes[part.mesh];
        if (mesh.triangles.empty()) {
            continue;
        }
        if (!primitives.contains(part.mesh)) {
            primitives[part.mesh] = add_primitives(draft, mesh);
        }
        const auto [found, added] = known.insert({{part.mesh, part.materials}, known.size()});
        drawn[i] = found->second;
        if (added) {
            Json json = named(mesh.name);
            for (auto [slot, primitive] : primitives[part.mesh]) {
                if (slot < part.materials.size()) {
                    primitive["material"] = part.materials[slot];
                }
                json["primitives"].push_back(std::move(primitive));
            }
            draft.json["meshes"].push_back(std::move(json));
        }
    }
    return drawn;
}

/// A node has one mesh and its children inherit its matrix, while parts have no such ties. So a
/// part goes on its own node only if it is alone there, and otherwise on a child of the same name.
void add_nodes(Draft& draft, const Scene& scene) {
    std::vector<Json> nodes;
    std::vector<std::size_t> dependants(scene.nodes.size());
    Json roots = Json::array();
    nodes.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) {
        nodes.push_back(named(node.name));
    }
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        if (const auto parent = scene.nodes[i].parent) {
            nodes[*parent]["children"].push_back(i);
            ++dependants[*parent];
        } else {
            roots.push_back(i);
        }
    }
    for (const Part& part : scene.parts) {
        ++dependants[part.node];
    }
    const auto drawn = add_meshes(draft, scene);
    for (std::size_t i = 0; i < scene.parts.size(); ++i) {
        const Part& part = scene.parts[i];
        const std::optional<std::size_t> mesh = drawn[i];
        if (!mesh) {
            continue;
        }
        const Eigen::Matrix4d matrix = part.to_scene.matrix();
        const bool moved = matrix != Eigen::Matrix4d::Identity();
        std::size_t node = part.node;
        if (nodes[node].contains("mesh") || (moved && dependants[node] > 1)) {
            nodes[node]["children"].push_back(nodes.size());
            node = nodes.size();
            nodes.push_back(named(scene.nodes[part.node].name));
        }
        nodes[node]["mesh"] = *mesh;
        if (moved) {
            nodes[node]["matrix"] =
                std::vector<double>(matrix.data(), matrix.data() + matrix.size());
        }
    }
    if (!nodes.empty()) {
        draft.json["scene"] = 0;
        draft.json["scenes"].push_back({{"nodes", std::move(roots)}});
        draft.json["nodes"] = std::move(nodes);
    }
}

/// Image i is texture i.
void add_images(Draft& draft, const Scene& scene) {
    for (std::size_t i = 0; i < scene.images.size(); ++i) {
        const Image& image = scene.images[i];
        Json json;
        if (image.embedded.empty()) {
            json["uri"] = path_to_uri(image.path);
        } else {
            json["bufferView"] = draft.add_view({image.embedded}, Json::object());
            json["mimeType"] =
                as_text(image.embedded).starts_with("\x89PNG") ? "image/png" : "image/jpeg";
        }
        draft.json["images"].push_back(std::move(json));
        draft.json["textures"].push_back({{"source", i}});
    }
}

Json material_json(const Material& material) {
    Json model = {{"metallicFactor", 0}};
    if (material.color != Vec4::Ones()) {
        model["baseColorFactor"] =
            std::vector<float>(material.color.data(), material.color.data() + 4);
    }
    if (material.color_image) {
        model["baseColorTexture"] = {{"index", *material.color_image},
                                     {"texCoord", material.color_uv_set}};
    }
    Json json = named(material.name);
    json["pbrMetallicRoughness"] = std::move(model);
    if (material.alpha == Material::Alpha::mask) {
        json["alphaMode"] = "MASK";
        json["alphaCutoff"] = material.alpha_cutoff;
    } else if (material.alpha == Material::Alpha::blend) {
        json["alphaMode"] = "BLEND";
    }
    if (material.double_sided) {
        json["doubleSided"] = true;
    }
    return json;
}

} // namespace
} // namespace gltf

Bytes create_glb(const Scene& scene) {
    const gltf::File empty{.json = {{"asset", {{"version", "2.0"}, {"generator", "leafwrap"}}}}};
    gltf::Draft draft(empty);
    gltf::add_nodes(draft, scene);
    for (const Material& material : scene.materials) {
        draft.json["materials"].push_back(gltf::material_json(material));
    }
    gltf::add_images(draft, scene);
    gltf::Record record;
    gltf::settle(draft, record);
    const Rope buffer = gltf::build_buffer(draft);
    return flatten(gltf::to_glb(draft.json, buffer, {}));
}

} // namespace leafwrap
