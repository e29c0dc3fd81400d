#include "leafwrap/assets/texture.hpp"

#include "leafwrap/core/limits.hpp"

#include <stb_image.h>

#include <limits>

namespace leafwrap {

std::shared_ptr<const Texture> decode_texture(const Bytes& bytes) {
    if (bytes.empty() || bytes.size() > std::numeric_limits<int>::max()) {
        return nullptr;
    }
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0 ||
        static_cast<std::uint64_t>(std::abs(std::int64_t{width} * height)) >
            limits::texture_pixels) {
        return nullptr;
    }
    int stored_channels = 0;
    const std::shared_ptr<stbi_uc> pixels(
        stbi_load_from_memory(data, size, &width, &height, &stored_channels, STBI_rgb_alpha),
        stbi_image_free);
    if (!pixels || width <= 0 || height <= 0) {
        return nullptr;
    }
    using Pixel = decltype(Texture::pixels)::value_type;
    const std::span<const Pixel> items(reinterpret_cast<const Pixel*>(pixels.get()),
                                       static_cast<std::size_t>(width) * height);
    return std::make_shared<const Texture>(Texture{width, height, {pixels, items}});
}

} // namespace leafwrap
