#include "leafwrap/geometry/paint.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

constexpr std::size_t alpha_channel = 3;

/// Blended alpha has no cutoff of its own; this one keeps a leaf's area about the same.
constexpr float blend_cutoff = 0.5F;

bool has_alpha(const Texture& texture) {
    return std::ranges::any_of(texture.pixels,
                               [](const auto& pixel) { return pixel[alpha_channel] < 255; });
}

/// The pixel that a coordinate falls in, as the image repeats. 0 if it is not finite.
int wrap(float coordinate, int size) {
    const float share = coordinate - std::floor(coordinate);
    return share >= 0 ? std::min(static_cast<int>(share * size), size - 1) : 0;
}

/// An image that is only for opacity has it in grey, unless it has an alpha channel.
Stencil cut_stencil(const std::shared_ptr<const Texture>& image, bool opacity_only, float cutoff) {
    Stencil stencil{.image = image,
                    .channel = opacity_only && !has_alpha(*image) ? 0 : alpha_channel,
                    .cutoff = cutoff,
                    .holes = std::vector<bool>(image->pixels.size())};
    for (std::size_t pixel = 0; pixel < image->pixels.size(); ++pixel) {
        if (image->pixels[pixel][stencil.channel] < cutoff) {
            stencil.holes[pixel] = true;
            ++stencil.hole_count;
        }
    }
    return stencil;
}

} // namespace

std::shared_ptr<const Stencil> Painter::stencil(const Source& source, const Material& material) {
    // Only a format that tells a renderer how to draw can say that alpha is to be ignored.
    if (source.scene.format.states_sidedness && material.alpha == Material::Alpha::opaque) {
        return nullptr;
    }
    auto image = material.opacity_image ? source.texture(*material.opacity_image) : nullptr;
    const bool opacity_only = image && material.opacity_image != material.color_image;
    if (!image && material.color_image) {
        image = source.texture(*material.color_image);
    }
    const bool masked = material.alpha == Material::Alpha::mask;
    const float cutoff = 255 * (masked ? material.alpha_cutoff : blend_cutoff);
    if (!image || std::isnan(cutoff)) {
        return nullptr;
    }
    const auto [entry, is_new] = stencils_.try_emplace({image, opacity_only, cutoff});
    if (is_new) {
        entry->second = std::make_shared<const Stencil>(cut_stencil(image, opacity_only, cutoff));
    }
    return entry->second->hole_count > 0 ? entry->second : nullptr;
}

Paint Painter::cutout(const Source& source, const Mesh& mesh, const Material& material) {
    Paint paint;
    if (material.color_uv_set < mesh.uv_sets.size()) {
        paint.uvs_ = mesh.uv_sets[material.color_uv_set].values();
    }
    if (paint.uvs_.empty()) {
        return paint;
    }
    paint.triangles_ = mesh.triangles;
    paint.to_image_ = material.uv_transform;
    if (!source.scene.format.v_points_down) {
        paint.to_image_.row(1) = Eigen::RowVector3f::UnitZ() - paint.to_image_.row(1);
    }
    paint.stencil_ = stencil(source, material);
    return paint;
}

Paint Painter::paint(const Source& source, const Mesh& mesh, const Material& material) {
    Paint paint = cutout(source, mesh, material);
    paint.tint_ = material.color.head<3>();
    if (!paint.uvs_.empty() && material.color_image) {
        paint.color_ = source.texture(*material.color_image);
    }
    return paint;
}

std::size_t Paint::pixel_at(const Texture& texture, const MeshPoint& point) const {
    const Vec2 place =
        to_image_ * interpolate(uvs_, triangles_[point.triangle], point.weights).homogeneous();
    const std::size_t row = wrap(place.y(), texture.height);
    return row * texture.width + wrap(place.x(), texture.width);
}

bool Paint::is_hole(const MeshPoint& point) const {
    return stencil_ && stencil_->holes[pixel_at(*stencil_->image, point)];
}

Vec3 Paint::color(const MeshPoint& point) const {
    if (!color_) {
        return tint_;
    }
    const auto& pixel = color_->pixels[pixel_at(*color_, point)];
    return tint_.cwiseProduct(Vec3(from_srgb(pixel[0]), from_srgb(pixel[1]), from_srgb(pixel[2])));
}

float from_srgb(std::uint8_t value) {
    static const auto table = [] {
        std::array<float, 256> lights{};
        for (std::size_t index = 0; index < lights.size(); ++index) {
            const float coded = index / 255.0F;
            lights[index] =
                coded <= 0.04045F ? coded / 12.92F : std::pow((coded + 0.055F) / 1.055F, 2.4F);
        }
        return lights;
    }();
    return table[value];
}

std::uint8_t to_srgb(float light) {
    // Enough for a step of less than one 8-bit value, even near black.
    constexpr int steps = 4095;
    static const auto table = [] {
        std::array<std::uint8_t, steps + 1> values{};
        std::uint8_t value = 0;
        for (int step = 0; step <= steps; ++step) {
            while (value < 255 && 2.0F * step / steps > from_srgb(value) + from_srgb(value + 1)) {
                ++value;
            }
            values[step] = value;
        }
        return values;
    }();
    return light > 0 ? table[static_cast<std::size_t>(std::rint(std::min(light, 1.0F) * steps))]
                     : 0;
}

} // namespace leafwrap
