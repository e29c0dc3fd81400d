#include "support/cards.hpp"

namespace leafwrap::test {

Mesh card(const Vec3& centre, const Vec3& right, const Vec3& upward) {
    const Vec3 normal = right.cross(upward).normalized();
    return {.positions = {centre - right - upward, centre + right - upward, centre + right + upward,
                          centre - right + upward},
            .triangles = {{0, 1, 2}, {0, 2, 3}},
            .normals = Channel<Vec3>(Array<Vec3>{normal, normal, normal, normal}),
            .uv_sets = {Channel<Vec2>(Array<Vec2>{{0, 1}, {1, 1}, {1, 0}, {0, 0}})}};
}

void set_texture(Source& source, std::size_t material, int width, const Array<Pixel>& pixels) {
    const std::size_t image = source.scene.images.size();
    source.scene.images.emplace_back();
    source.scene.materials[material].color_image = image;
    source.scene.materials[material].alpha = Material::Alpha::mask;
    const auto texture = std::make_shared<const Texture>(
        Texture{width, static_cast<int>(pixels.size()) / width, pixels});
    source.texture = [image, texture, others = source.texture](std::size_t index) {
        return index == image ? texture : others(index);
    };
}

} // namespace leafwrap::test
