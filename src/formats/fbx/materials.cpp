#include "materials.hpp"

namespace leafwrap::fbx {
namespace {

using Names = std::initializer_list<std::string_view>;

/// The texture that drives the first of these properties to have one. Maya's and 3ds Max's own
/// shaders put a path before the name: "Maya|baseColor".
const Object* find_texture(const Object& material, Names properties) {
    for (const std::string_view wanted : properties) {
        for (const Object::Link& link : material.children) {
            if (std::string_view(link.property).substr(link.property.rfind('|') + 1) != wanted) {
                continue;
            }
            if (link.object->is("Texture")) {
                return link.object;
            }
            // The bottom of a LayeredTexture.
            if (const auto layers = link.object->children_of_type("Texture"); !layers.empty()) {
                return layers.front();
            }
        }
    }
    return nullptr;
}

std::optional<std::size_t> image_of(const Object* texture, const Pictures& pictures) {
    if (texture == nullptr || !pictures.of_texture.contains(texture->index)) {
        return std::nullopt;
    }
    return pictures.of_texture.at(texture->index);
}

std::size_t uv_set_of(const Object& texture, const Mesh& mesh) {
    const auto found =
        std::ranges::find(mesh.uv_sets, texture.properties.text("UVSet"), &Channel<Vec2>::name);
    return found == mesh.uv_sets.end() ? 0 : found - mesh.uv_sets.begin();
}

Eigen::Matrix<float, 2, 3> uv_transform_of(const Properties& texture) {
    const Eigen::Rotation2Df turn(radians(static_cast<float>(texture.vector("Rotation").z())));
    Eigen::Matrix<float, 2, 3> transform;
    transform << turn.toRotationMatrix() *
                     texture.vector("Scaling", 1).head<2>().cast<float>().asDiagonal(),
        texture.vector("Translation").head<2>().cast<float>();
    return transform.allFinite() ? transform : Material().uv_transform;
}

/// Exporters disagree on which end of the scale is clear, so none at all is taken as opaque.
float opacity_of(const Properties& material) {
    const double clear =
        material.number("TransparencyFactor", 0) * material.vector("TransparentColor", 1).mean();
    const double opacity = material.number("Opacity", 1 - clear);
    return opacity > 0 && opacity < 1 ? static_cast<float>(opacity) : 1;
}

} // namespace

Material read_material(const Object& material, const Pictures& pictures, const Mesh& mesh) {
    const Object* color =
        find_texture(material, {"DiffuseColor", "baseColor", "base_color_map", "TEX_color_map"});
    const Object* opacity =
        find_texture(material, {"TransparentColor", "TransparencyFactor", "opacity", "opacity_map",
                                "cutout_map", "transparency_map"});
    const Object* normal =
        find_texture(material, {"NormalMap", "normalCamera", "norm_map", "TEX_normal_map"});

    Material read{.name = material.name(), .color_image = image_of(color, pictures)};
    // A texture takes the place of the value that it drives.
    const Vec3d diffuse = material.properties.vector("DiffuseColor", 1);
    if (!read.color_image && diffuse.allFinite()) {
        read.color.head<3>() = diffuse.cwiseMax(0).cwiseMin(1).cast<float>();
    }
    if (opacity == nullptr) {
        read.color.w() = opacity_of(material.properties);
        read.alpha = read.color.w() < 1 ? Material::Alpha::blend : Material::Alpha::opaque;
    } else {
        read.alpha = Material::Alpha::mask;
    }
    if (image_of(opacity, pictures) != read.color_image) {
        read.opacity_image = image_of(opacity, pictures);
    }
    if (const Object* mapped = color != nullptr ? color : opacity) {
        read.color_uv_set = uv_set_of(*mapped, mesh);
        read.uv_transform = uv_transform_of(mapped->properties);
    }
    if (normal != nullptr) {
        read.normal_uv_set = uv_set_of(*normal, mesh);
    }
    return read;
}

} // namespace leafwrap::fbx
