#include "sheet_canvas.hpp"

#include "leafwrap/core/error.hpp"

#include <stb_image_write.h>

#include <algorithm>

namespace leafwrap::sheet {

void Canvas::extend(int rows, const Color& fill) {
    pixels.resize(pixels.size() + static_cast<std::size_t>(rows) * width, fill);
}

void Canvas::paste(const Canvas& picture, int left, int top) {
    assert(left + picture.width <= width && top + picture.height() <= height());
    for (int y = 0; y < picture.height(); ++y) {
        std::copy_n(picture.pixels.begin() + y * picture.width, picture.width, &at(left, top + y));
    }
}

Bytes encode_png(const Canvas& canvas) {
    std::string png;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
    };
    if (stbi_write_png_to_func(append, &png, canvas.width, canvas.height(), sizeof(Color),
                               canvas.pixels.data(), 0) == 0) {
        fail(Error::Kind::limit, "there is not enough memory for the sheet; preview fewer assets");
    }
    return to_bytes(std::move(png));
}

} // namespace leafwrap::sheet
