#include "pictures.hpp"

#include "dice.hpp"

#include <stb_image_write.h>
#include <stb_perlin.h>

namespace leafwrap::samples {
namespace {

using Pixel = std::array<std::uint8_t, 4>;

/// Colours are sRGB from 0 to 255.
Pixel to_pixel(const Vec3& color, float alpha) {
    // Coarse steps halve the size of the PNG, and cannot be seen on a leaf.
    const auto step = [](float value) {
        return static_cast<std::uint8_t>(3 * std::lround(std::clamp(value, 0.0F, 255.0F) / 3));
    };
    return {step(color.x()), step(color.y()), step(color.z()), step(255 * alpha)};
}

Bytes encode(const std::vector<Pixel>& pixels, int width) {
    std::string png;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
    };
    stbi_write_png_to_func(append, &png, width, static_cast<int>(pixels.size()) / width, 4,
                           pixels.data(), 0);
    return to_bytes(std::move(png));
}

/// A leaf or a blade of grass, in a tile that runs from 0 to 1.
struct Blade {
    Vec2 root;
    Vec2 tip;
    float half_width = 0;
    /// How far the middle bows to one side.
    float bow = 0;
    Vec3 root_color;
    Vec3 tip_color;
};

std::vector<Blade> spray(int lod) {
    Dice dice(7 + lod);
    const int count = 18 << lod;
    const float length = 0.255F / std::sqrt(static_cast<float>(1 << lod));
    std::vector<Blade> leaves;
    for (int leaf = count - 1; leaf >= 0; --leaf) {
        const float turn = golden_angle * leaf;
        const float reach = (0.48F - 0.55F * length) * std::sqrt((leaf + 0.5F) / count);
        const Vec2 middle = Vec2(0.5F, 0.5F) + reach * Vec2(std::cos(turn), std::sin(turn));
        const float heading = turn + dice.between(-0.8F, 0.8F);
        const Vec2 half =
            dice.between(0.45F, 0.55F) * length * Vec2(std::cos(heading), std::sin(heading));
        const Vec3 color = Vec3(84, 142, 58) + (leaf * 7 % 13) / 12.0F * Vec3(56, 38, 4);
        leaves.push_back({middle - half, middle + half, 0.28F * length,
                          dice.between(-0.06F, 0.06F) * length, 0.86F * color, 1.08F * color});
    }
    return leaves;
}

std::vector<Blade> grass() {
    constexpr int count = 13;
    Dice dice(3);
    std::vector<Blade> blades;
    for (int blade = 0; blade < count; ++blade) {
        const float side = (blade * 5 % count) / (count - 1.0F) - 0.5F;
        const float top = dice.between(0.04F, 0.35F) + 0.4F * side * side;
        const float lean = dice.between(-0.05F, 0.05F);
        blades.push_back({Vec2(0.5F + 0.4F * side, 1.25F), Vec2(0.5F + 0.84F * side + lean, top),
                          0.022F, -0.09F * side, Vec3(66, 120, 46), Vec3(160, 196, 84)});
    }
    return blades;
}

/// The top blade's colour at a place, with the alpha of them all. `pixel` is a pixel's width.
Pixel paint(const std::vector<Blade>& blades, const Vec2& place, float pixel) {
    // Holes are green too, so that filtering leaves no dark fringe.
    Vec3 color(108, 160, 57);
    float alpha = 0;
    for (const Blade& blade : blades) {
        const Vec2 axis = blade.tip - blade.root;
        const Vec2 offset = place - blade.root;
        const float along = offset.dot(axis) / axis.squaredNorm();
        if (along <= 0 || along >= 1) {
            continue;
        }
        const float across = (axis.x() * offset.y() - axis.y() * offset.x()) / axis.norm() -
                             blade.bow * std::sin(pi * along);
        const float half_width = blade.half_width * std::sin(pi * std::pow(along, 0.8F));
        const float cover = std::min((half_width - std::abs(across)) / pixel + 0.5F, 1.0F);
        if (cover > 0) {
            const float fold = across > 0 ? 1 : 0.92F;
            color = fold * (blade.root_color + along * (blade.tip_color - blade.root_color));
            alpha = std::max(alpha, cover);
        }
    }
    return to_pixel(color, alpha);
}

} // namespace

Bytes foliage_atlas(int tile_pixels) {
    const int width = 2 * tile_pixels;
    const float pixel = 1.0F / tile_pixels;
    std::vector<Pixel> pixels(width * width);
    for (int tile = 0; tile <= grass_tile; ++tile) {
        const std::vector<Blade> blades = tile == grass_tile ? grass() : spray(tile);
        const int corner = tile / 2 * tile_pixels * width + tile % 2 * tile_pixels;
        for (int y = 0; y < tile_pixels; ++y) {
            for (int x = 0; x < tile_pixels; ++x) {
                pixels[corner + y * width + x] =
                    paint(blades, pixel * Vec2(x + 0.5F, y + 0.5F), pixel);
            }
        }
    }
    return encode(pixels, width);
}

Bytes bark_picture() {
    constexpr int size = 64;
    std::vector<Pixel> pixels;
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const auto noise = [&](int across, int along) {
                return stb_perlin_noise3(static_cast<float>(x * across) / size,
                                         static_cast<float>(y * along) / size, 0.4F, across, along,
                                         0);
            };
            const float ridge = std::min(3 * std::abs(noise(8, 2)), 1.0F);
            const float shade = 0.72F + 0.34F * ridge + 0.12F * noise(16, 8);
            pixels.push_back(to_pixel(shade * Vec3(128, 98, 74), 1));
        }
    }
    return encode(pixels, size);
}

} // namespace leafwrap::samples
