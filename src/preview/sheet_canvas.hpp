#pragma once

#include "leafwrap/core/array.hpp"

#include <array>
#include <cstdint>

namespace leafwrap::sheet {

/// sRGB.
using Color = std::array<std::uint8_t, 3>;

class Canvas {
public:
    Canvas(int width, int height, const Color& fill = {})
        : width_(width), pixels_(static_cast<std::size_t>(width) * height, fill) {}

    int width() const { return width_; }
    int height() const { return static_cast<int>(pixels_.size() / width_); }
    /// Top row first.
    const std::vector<Color>& pixels() const { return pixels_; }
    Color& at(int x, int y) { return pixels_[static_cast<std::size_t>(y) * width_ + x]; }

    /// Adds rows at the bottom.
    void extend(int rows, const Color& fill);
    /// `picture` must fit.
    void paste(const Canvas& picture, int left, int top);
    /// Lays a colour over a share of a pixel. Off the canvas it does nothing.
    void blend(int x, int y, const Color& color, float share);
    /// Paints what lies outside a quarter circle in each corner.
    void round_corners(int radius, const Color& outside);

private:
    int width_;
    std::vector<Color> pixels_;
};

Bytes encode_png(const Canvas& canvas);

} // namespace leafwrap::sheet
