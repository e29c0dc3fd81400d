#include "sheet_canvas.hpp"

#include "deflate.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <cmath>

namespace leafwrap::sheet {
namespace {

std::string big_endian(std::size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
            static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string png_chunk(const char* type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body +
           big_endian(libdeflate_crc32(0, body.data(), body.size()));
}

} // namespace

void Canvas::extend(int rows, const Color& fill) {
    pixels_.resize(pixels_.size() + static_cast<std::size_t>(rows) * width_, fill);
}

void Canvas::paste(const Canvas& picture, int left, int top) {
    assert(left + picture.width_ <= width_ && top + picture.height() <= height());
    auto row = picture.pixels_.begin();
    for (int y = 0; y < picture.height(); ++y, row += picture.width_) {
        std::copy_n(row, picture.width_, &at(left, top + y));
    }
}

void Canvas::blend(int x, int y, const Color& color, float share) {
    if (share > 0 && x >= 0 && y >= 0 && x < width_ && y < height()) {
        Color& pixel = at(x, y);
        for (std::size_t channel = 0; channel < pixel.size(); ++channel) {
            pixel[channel] +=
                std::lround(std::min(share, 1.0F) * (color[channel] - pixel[channel]));
        }
    }
}

void Canvas::round_corners(int radius, const Color& outside) {
    for (int y = 0; y < radius; ++y) {
        for (int x = 0; x < radius; ++x) {
            const float beyond = std::hypot(radius - x - 0.5F, radius - y - 0.5F) - radius;
            for (const int row : {y, height() - 1 - y}) {
                blend(x, row, outside, beyond + 0.5F);
                blend(width_ - 1 - x, row, outside, beyond + 0.5F);
            }
        }
    }
}

// Rows are not filtered. Foliage repeats a few thousand colours with no smooth run between them,
// so whole pixels match better than differences do.
Bytes encode_png(const Canvas& canvas) {
    const std::size_t row_size = canvas.width() * sizeof(Color);
    const char* pixels = reinterpret_cast<const char*>(canvas.pixels().data());
    std::string rows;
    rows.reserve((1 + row_size) * canvas.height());
    for (int y = 0; y < canvas.height(); ++y) {
        rows.append(1, '\0').append(pixels + y * row_size, row_size);
    }
    const std::string eight_bit_rgb{8, 2, 0, 0, 0};
    return to_bytes("\x89PNG\r\n\x1A\n" +
                    png_chunk("IHDR", big_endian(canvas.width()) + big_endian(canvas.height()) +
                                          eight_bit_rgb) +
                    png_chunk("IDAT", deflate(rows)) + png_chunk("IEND", ""));
}

} // namespace leafwrap::sheet
