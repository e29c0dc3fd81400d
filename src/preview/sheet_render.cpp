#include "sheet_render.hpp"

#include "leafwrap/core/parallel.hpp"

namespace leafwrap::sheet {
namespace {

/// Places within a pixel: a rotated grid, so that no two share a row or a column.
constexpr std::array<std::array<float, 2>, 4> pixel_places{
    {{0.375F, 0.125F}, {0.875F, 0.375F}, {0.625F, 0.875F}, {0.125F, 0.625F}}};

/// Colours are linear. `height` runs from 0 at the bottom to 1.
Vec3 backdrop(float height) {
    const Vec3 horizon(0.88F, 0.89F, 0.84F);
    const Vec3 zenith(0.52F, 0.69F, 0.86F);
    return horizon + height * (zenith - horizon);
}

/// A warm sun that casts no shadow, so that only the normals show, under a cool sky.
Vec3 light_on(const Vec3& normal, const Vec3& sun) {
    const Vec3 sunlight(1.62F, 1.42F, 1.0F);
    const Vec3 skylight(0.26F, 0.36F, 0.56F);
    const Vec3 groundlight(0.13F, 0.15F, 0.2F);
    return groundlight + (normal.y() + 1) / 2 * (skylight - groundlight) +
           std::max(0.0F, normal.dot(sun)) * sunlight;
}

/// The linear colour that is shown as direction / 2 + 1 / 2, as in a normal map.
Vec3 direction_color(const Vec3& direction) {
    return direction.unaryExpr(
        [](float value) { return from_srgb(static_cast<std::uint8_t>(127.5F * value + 128)); });
}

/// `sun` is in the scene's space.
Vec3 color_of(const Sample& sample, Look::Kind kind, const Vec3& sun) {
    if (sample.ink) {
        return Vec3::Constant(0.006F);
    }
    switch (kind) {
    case Look::Kind::normals:
        return direction_color(sample.normal);
    case Look::Kind::packed:
        return direction_color(sample.packed);
    case Look::Kind::occlusion:
        // Squared, since the eye would take the linear value for much lighter than it is.
        return Vec3::Constant(sample.occlusion * sample.occlusion);
    default:
        const bool reversed = kind == Look::Kind::lit_two_sided && sample.unstated_back;
        const Vec3 light = light_on(reversed ? -sample.normal : sample.normal, sun);
        return sample.occlusion * sample.color.cwiseProduct(light);
    }
}

} // namespace

std::vector<Canvas> render(const Stage& stage, std::span<const Look> looks, int size) {
    std::vector<Canvas> pictures(looks.size(), {size, std::vector<Color>(size * size)});
    std::vector<Vec3> suns;
    for (const Look& look : looks) {
        suns.emplace_back(stage.camera().turn.transpose() * look.sun.normalized());
    }
    parallel_each(size, 4, [&](std::size_t row) {
        const int y = static_cast<int>(row);
        const Vec3 behind = backdrop(1 - static_cast<float>(y) / size);
        std::array<std::optional<Sample>, pixel_places.size()> samples;
        for (int x = 0; x < size; ++x) {
            for (std::size_t place = 0; place < samples.size(); ++place) {
                const auto [right, down] = pixel_places[place];
                samples[place] =
                    stage.sample({2 * (x + right) / size - 1, 1 - 2 * (y + down) / size});
            }
            for (std::size_t look = 0; look < looks.size(); ++look) {
                Vec3 sum = Vec3::Zero();
                for (const std::optional<Sample>& sample : samples) {
                    sum += sample ? color_of(*sample, looks[look].kind, suns[look]) : behind;
                }
                sum /= samples.size();
                pictures[look].at(x, y) = {to_srgb(sum.x()), to_srgb(sum.y()), to_srgb(sum.z())};
            }
        }
    });
    return pictures;
}

} // namespace leafwrap::sheet
