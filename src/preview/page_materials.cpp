#include "page_materials.hpp"

#include "leafwrap/core/parallel.hpp"

#include <stb_image_write.h>

#include <algorithm>

namespace leafwrap::page {
namespace {

constexpr int jpeg_quality = 88;
/// An image this small may be a palette, whose swatches JPEG would run together.
constexpr int most_lossless_pixels = 128 * 128;
/// Below this opacity a pixel's own colour is not trusted.
constexpr float faint = 1.0F / 8;

/// sRGB from 0 to 255 times opacity, then opacity from 0 to 1.
struct Raster {
    int width = 0;
    int height = 0;
    Buffer<Vec4> pixels;

    const Vec4& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

/// Where the `index`th of `count` equal stretches starts, along `length` pixels.
int stretch_start(int index, int count, int length) {
    return static_cast<int>(static_cast<std::int64_t>(index) * length / count);
}

/// The mean of `read(x, y)` over each pixel's box of a larger image.
template <class Read>
Raster shrink(int from_width, int from_height, int width, int height, const Read& read) {
    Raster raster{width, height, Buffer<Vec4>(static_cast<std::size_t>(width) * height)};
    parallel_each(raster.pixels.size(), light_grain, [&](std::size_t index) {
        const int column = static_cast<int>(index % width);
        const int row = static_cast<int>(index / width);
        const int left = stretch_start(column, width, from_width);
        const int right = stretch_start(column + 1, width, from_width);
        const int top = stretch_start(row, height, from_height);
        const int bottom = stretch_start(row + 1, height, from_height);
        Vec4 sum = Vec4::Zero();
        for (int y = top; y < bottom; ++y) {
            for (int x = left; x < right; ++x) {
                sum += read(x, y);
            }
        }
        raster.pixels[index] = sum / static_cast<float>((right - left) * (bottom - top));
    });
    return raster;
}

/// A paint's colour and opacity as one image.
Raster combine(const Paint& paint, int largest_side) {
    const Texture* color = paint.color_image().get();
    const Texture* opacity = paint.stencil() ? paint.stencil()->image.get() : nullptr;
    const std::size_t channel = paint.stencil() ? paint.stencil()->channel : 0;
    const int width = std::max(color ? color->width : 1, opacity ? opacity->width : 1);
    const int height = std::max(color ? color->height : 1, opacity ? opacity->height : 1);
    const auto read = [&](int x, int y) {
        const auto texel = [&](const Texture* image) -> std::array<std::uint8_t, 4> {
            if (image == nullptr) {
                return {255, 255, 255, 255};
            }
            const std::size_t row = stretch_start(y, height, image->height);
            return image->pixels[row * image->width + stretch_start(x, width, image->width)];
        };
        const std::array<std::uint8_t, 4> rgb = texel(color);
        const float alpha = texel(opacity)[channel] / 255.0F;
        return Vec4(alpha * Vec4(rgb[0], rgb[1], rgb[2], 1));
    };
    return shrink(width, height, std::min(width, largest_side), std::min(height, largest_side),
                  read);
}

/// Divides the opacity out. Holes take the colour around them, or filtering would fringe every
/// leaf with whatever they held.
void fill_holes(Raster& raster) {
    Raster coarse{1, 1, {Vec4::Zero()}};
    if (raster.pixels.size() > 1) {
        coarse = shrink(raster.width, raster.height, (raster.width + 1) / 2,
                        (raster.height + 1) / 2, [&](int x, int y) { return raster.at(x, y); });
        fill_holes(coarse);
    } else if (raster.pixels[0].w() > 0) {
        coarse.pixels[0] = raster.pixels[0] / raster.pixels[0].w();
    }
    parallel_each(raster.pixels.size(), light_grain, [&](std::size_t index) {
        Vec4& pixel = raster.pixels[index];
        const Vec4& around = coarse.at(static_cast<int>(index % raster.width / 2),
                                       static_cast<int>(index / raster.width / 2));
        const float borrowed = std::max(faint - pixel.w(), 0.0F);
        pixel.head<3>() = (pixel.head<3>() + borrowed * around.head<3>()) / (pixel.w() + borrowed);
    });
}

char to_byte(float value) { return static_cast<char>(std::lrint(value)); }

std::string encode_color(const Raster& raster) {
    std::string rgb;
    for (const Vec4& pixel : raster.pixels) {
        rgb += {to_byte(pixel.x()), to_byte(pixel.y()), to_byte(pixel.z())};
    }
    std::string file;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
    };
    const bool lossless = raster.pixels.size() <= most_lossless_pixels;
    const auto write = lossless ? stbi_write_png_to_func : stbi_write_jpg_to_func;
    if (write(append, &file, raster.width, raster.height, 3, rgb.data(),
              lossless ? 3 * raster.width : jpeg_quality) == 0) {
        throw std::bad_alloc();
    }
    return file;
}

} // namespace

std::size_t Materials::add_picture(const Paint& paint) {
    const auto [entry, is_new] =
        picture_index_.try_emplace({paint.color_image(), paint.stencil()}, pictures_.size());
    if (!is_new) {
        return entry->second;
    }
    Raster raster = combine(paint, largest_side_);
    fill_holes(raster);
    Picture picture{.width = raster.width,
                    .height = raster.height,
                    .color = payload_.add_bytes(encode_color(raster))};
    if (const auto& stencil = paint.stencil()) {
        std::string alpha(raster.pixels.size(), '\0');
        std::ranges::transform(raster.pixels, alpha.begin(),
                               [](const Vec4& pixel) { return to_byte(255 * pixel.w()); });
        picture.alpha = payload_.add_bytes(alpha);
        picture.cutoff = stencil->cutoff / 255;
        picture.coverage = 1 - static_cast<float>(stencil->hole_count) / stencil->holes.size();
    }
    pictures_.push_back(picture);
    return entry->second;
}

std::size_t Materials::add(const Paint& paint, const Vec3& color) {
    // Black for NaN, which has no place in an ordered map or in JSON.
    const Vec3 usable = color.allFinite() ? color : Vec3::Zero();
    Finish finish{.color = {usable.x(), usable.y(), usable.z()}};
    if (paint.has_images()) {
        finish.picture = add_picture(paint);
    }
    const auto [entry, is_new] = finish_index_.try_emplace(finish, finishes_.size());
    if (is_new) {
        finishes_.push_back(finish);
    }
    return entry->second;
}

} // namespace leafwrap::page
