#pragma once

#include "leafwrap/core/scene.hpp"

namespace leafwrap {

/// Decodes PNG, JPEG, TGA, BMP, PSD or GIF. Null if the bytes are none of these, are damaged, or
/// hold more than limits::texture_pixels.
std::shared_ptr<const Texture> decode_texture(const Bytes& bytes);

} // namespace leafwrap
