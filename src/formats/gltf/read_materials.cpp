#include "read_scene.hpp"
#include "uri.hpp"

namespace leafwrap::gltf {
namespace {

Image read_image(const File& file, const Json& json) {
    if (const auto view = optional_index(json, "bufferView", file.views.size())) {
        return {.embedded = file.views[*view].plain.values()};
    }
    const std::string uri = text(json, "uri");
    if (is_data_uri(uri)) {
        return {.embedded = read_data_uri(uri).value_or(Bytes())};
    }
    return {.path = uri_to_path(uri).value_or("")};
}

/// The PNG or JPEG if there is one, else what an extension (WebP, Basis, DDS ...) offers.
std::optional<std::size_t> image_of(const Json& root, const Json& texture_info) {
    const Json::array_t& textures = list(root, "textures");
    const auto texture = optional_index(texture_info, "index", textures.size());
    if (!texture) {
        return std::nullopt;
    }
    const std::size_t images = list(root, "images").size();
    auto image = optional_index(textures[*texture], "source", images);
    for (const auto& entry : members(textures[*texture], "extensions")) {
        image = image ? image : optional_index(entry.second, "source", images);
    }
    return image;
}

std::size_t uv_set_of(const Json& texture_info) {
    return whole(extension(texture_info, transform_extension), "texCoord",
                 whole(texture_info, "texCoord"));
}

Eigen::Matrix<float, 2, 3> uv_transform_of(const Json& texture_info) {
    const Json& json = extension(texture_info, transform_extension);
    Eigen::Vector2d offset(0, 0);
    Eigen::Vector2d scale(1, 1);
    read_numbers(json, "offset", {offset.data(), 2});
    read_numbers(json, "scale", {scale.data(), 2});
    // Counter-clockwise on the image, whose V points down.
    const Eigen::Rotation2Dd rotation(-number(json, "rotation", 0));
    Eigen::Matrix<double, 2, 3> matrix;
    matrix << rotation.toRotationMatrix() * scale.asDiagonal(), offset;
    return matrix.cast<float>();
}

Material read_material(const Json& root, const Json& json) {
    const Json& specular = extension(json, "KHR_materials_pbrSpecularGlossiness");
    const bool metallic = specular.is_null();
    const Json& model = metallic ? member(json, "pbrMetallicRoughness") : specular;
    const Json& texture = member(model, metallic ? "baseColorTexture" : "diffuseTexture");
    Eigen::Vector4d color = Eigen::Vector4d::Ones();
    read_numbers(model, metallic ? "baseColorFactor" : "diffuseFactor", {color.data(), 4});
    const std::string alpha = text(json, "alphaMode");
    Material material{.name = text(json, "name"),
                      .double_sided = flag(json, "doubleSided"),
                      .alpha = alpha == "MASK"    ? Material::Alpha::mask
                               : alpha == "BLEND" ? Material::Alpha::blend
                                                  : Material::Alpha::opaque,
                      .alpha_cutoff = static_cast<float>(number(json, "alphaCutoff", 0.5)),
                      .color = color.cast<float>(),
                      .color_image = image_of(root, texture),
                      .color_uv_set = uv_set_of(texture),
                      .uv_transform = uv_transform_of(texture)};
    if (const Json& normal_map = member(json, "normalTexture"); !normal_map.is_null()) {
        material.normal_uv_set = uv_set_of(normal_map);
    }
    return material;
}

} // namespace

void read_materials(const File& file, const Record& record, Scene& scene) {
    for (const Json& image : list(file.json, "images")) {
        scene.images.push_back(read_image(file, image));
    }
    for (const Json& material : list(file.json, "materials")) {
        scene.materials.push_back(read_material(file.json, material));
    }
    for (const Record::Material& entry : record.materials) {
        scene.materials[entry.index].was_double_sided = true;
    }
}

} // namespace leafwrap::gltf
