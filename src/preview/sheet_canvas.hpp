#pragma once

#include "leafwrap/core/array.hpp"

#include <array>
#include <cstdint>

namespace leafwrap::sheet {

/// sRGB.
using Color = std::array<std::uint8_t, 3>;

struct Canvas {
    int width = 0;
    /// Top row first.
    std::vector<Color> pixels;

    int height() const { return static_cast<int>(pixels.size() / width); }
    Color& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    /// Adds rows at the bottom.
    void extend(int rows, const Color& fill);
    /// `picture` must fit.
    void paste(const Canvas& picture, int left, int top);
};

Bytes encode_png(const Canvas& canvas);

} // namespace leafwrap::sheet
