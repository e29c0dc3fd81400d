#include "edit.hpp"
#include "read_scene.hpp"

#include "leafwrap/formats/gltf/gltf.hpp"

#include <set>

namespace leafwrap {
namespace gltf {
namespace {

/// Gives each meshopt view a buffer of its own, with the plain bytes.
void inflate_views(File& file) {
    for (std::size_t i = 0; i < file.views.size(); ++i) {
        View& view = file.views[i];
        if (!view.compressed) {
            continue;
        }
        Json& json = file.json["bufferViews"][i];
        erase_extension(json, view.compressed->extension);
        json["buffer"] = file.buffers.size();
        set_offset(json, 0);
        view.stored = view.plain.values().slice(0, view.length);
        view.compressed.reset();
        file.buffers.push_back({.data = view.stored});
        file.json["buffers"].push_back(Json::object());
    }
    for (const char* name : meshopt_extensions) {
        drop_extension(file.json, name);
    }
}

/// Points uses of integer accessors at floats with the same meaning.
class Dequantizer {
public:
    Dequantizer(Draft& draft, const Scene& scene) : draft_(draft), scene_(scene) {}

    void convert_primitive(Json& primitive) {
        const auto material =
            optional_index(primitive, "material", list(draft_.json, "materials").size());
        const bool folds = material && has_one_transform(*material);
        const auto convert_all = [&](Json& attributes, bool deltas) {
            for (const auto& item : attributes.items()) {
                const std::string& name = item.key();
                if (name.starts_with("TEXCOORD_")) {
                    convert(item.value(), folds ? material : std::nullopt, deltas);
                } else if (!name.starts_with("JOINTS_")) {
                    convert(item.value());
                }
            }
        };
        convert_all(existing(primitive, "attributes"), false);
        for (Json& target : existing(primitive, "targets")) {
            convert_all(target, true);
        }
    }

    /// UVs take on the transform of `material`; their morph targets, all but its offset.
    void convert(Json& use, std::optional<std::size_t> material = {}, bool deltas = false) {
        const std::size_t index = as_whole(use, "accessor");
        const DraftAccessor& entry = draft_.accessors[index];
        const Shape shape =
            entry.content ? entry.content->shape : draft_.file.accessors[index].shape;
        if (shape.component == Component::f32 || shape.columns > 1) {
            return;
        }
        const auto [found, is_new] = converted_.try_emplace({index, material});
        if (is_new) {
            const Rows rows = entry.content ? entry.content->rows() : draft_.file.rows(index);
            Array<float> values = to_floats(rows, shape.width);
            if (material && shape.width == 2) {
                values = transformed(values.as<Vec2>(), *material, deltas).as<float>();
            }
            const auto replaces = entry.content ? entry.fate.replaces : index;
            found->second = draft_.add_accessor(
                content_of(from_floats(values, shape.width, {.width = shape.width})), replaces);
        }
        use = found->second;
    }

    void drop_folded_transforms() {
        for (const std::size_t material : folded_) {
            for_each_member(draft_.json["materials"][material], transform_extension, reset);
        }
    }

private:
    static void reset(Json& transform) {
        for (const char* key : {"offset", "rotation", "scale"}) {
            if (transform.contains(key)) {
                transform.erase(key);
            }
        }
    }

    /// Quantized UVs get their scale from it, and most formats have no place for one.
    bool has_one_transform(std::size_t material) const {
        std::set<std::string> transforms;
        for_each_member(list(draft_.json, "materials")[material], transform_extension,
                        [&](const Json& transform) { transforms.insert(print_json(transform)); });
        return transforms.size() == 1 && scene_.materials[material].color_image;
    }

    Array<Vec2> transformed(const Array<Vec2>& uvs, std::size_t material, bool deltas) {
        folded_.insert(material);
        Buffer<Vec2> result(uvs.size());
        for (std::size_t i = 0; i < uvs.size(); ++i) {
            result[i] = scene_.materials[material].uv_transform *
                        Vec3(uvs[i].x(), uvs[i].y(), deltas ? 0 : 1);
        }
        return result;
    }

    Draft& draft_;
    const Scene& scene_;
    std::map<std::pair<std::size_t, std::optional<std::size_t>>, std::size_t> converted_;
    std::set<std::size_t> folded_;
};

void dequantize(Draft& draft, const Scene& scene) {
    Dequantizer dequantizer(draft, scene);
    for (Json& mesh : existing(draft.json, "meshes")) {
        for (Json& primitive : existing(mesh, "primitives")) {
            if (extension(primitive, draco_extension).is_null()) {
                dequantizer.convert_primitive(primitive);
            }
        }
    }
    for (Json& animation : existing(draft.json, "animations")) {
        for (Json& sampler : existing(animation, "samplers")) {
            dequantizer.convert(existing(sampler, "output"));
        }
    }
    dequantizer.drop_folded_transforms();
}

} // namespace
} // namespace gltf

Bytes plain_glb(const Bytes& bytes, const SideFileReader& side_files) {
    const auto file = std::make_shared<gltf::File>(gltf::load_file(bytes, side_files));
    gltf::inflate_views(*file);
    const std::vector<gltf::Group> groups = gltf::read_groups(*file, {});
    const Scene scene = gltf::read_scene(file, groups, {});
    Edits decoding;
    for (std::size_t mesh = 0; mesh < groups.size(); ++mesh) {
        if (groups[mesh].draco) {
            decoding.meshes.push_back(keep_mesh(scene, mesh));
        }
    }
    gltf::Draft draft(*file);
    gltf::Record record = gltf::apply_edits(draft, {scene, groups, {}}, decoding);
    gltf::dequantize(draft, scene);
    gltf::settle(draft, record);
    gltf::update_extension_lists(draft);
    const Rope buffer = gltf::build_buffer(draft);
    return flatten(gltf::to_glb(draft.json, buffer, {}));
}

} // namespace leafwrap
