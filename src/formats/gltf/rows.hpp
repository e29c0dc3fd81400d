#pragma once

#include "glb.hpp"

#include "leafwrap/core/array.hpp"

#include <cstdint>

namespace leafwrap::gltf {

/// By glTF's own numbers.
enum class Component : std::uint16_t {
    i8 = 5120,
    u8 = 5121,
    i16 = 5122,
    u16 = 5123,
    u32 = 5125,
    f32 = 5126,
};

std::size_t size_of(Component component);

inline bool is_index_type(Component component) {
    return component == Component::u8 || component == Component::u16 || component == Component::u32;
}

/// One element of an accessor.
struct Shape {
    Component component = Component::f32;
    /// Components in a vector, or in each column of a matrix.
    std::size_t width = 1;
    bool normalized = false;
    std::size_t columns = 1;

    std::size_t size() const {
        const std::size_t column = width * size_of(component);
        return columns == 1 ? column : columns * round_up(column, 4);
    }
    /// The room that it takes as a vertex attribute.
    std::size_t padded_size() const { return round_up(size(), 4); }
    bool operator==(const Shape&) const = default;
};

/// Stored elements, `stride` bytes apart. The last one need not be followed by its padding.
struct Rows {
    Shape shape;
    std::size_t count = 0;
    std::size_t stride = 0;
    Bytes data;

    const char* row(std::size_t index) const { return data.data() + index * stride; }
};

template <class T>
Rows float_rows(const Array<T>& values) {
    return {
        {.width = sizeof(T) / sizeof(float)}, values.size(), sizeof(T), values.template as<char>()};
}

/// The same elements at another stride, the last padded too. Not copied if they lie so already.
Rows restride(const Rows& rows, std::size_t stride);
/// The chosen elements, at their padded size.
Rows gather(const Rows& rows, const Array<std::uint32_t>& chosen);

/// `width` floats for each element: a window on the data where that fits. Missing ones are 1.
Array<float> to_floats(const Rows& rows, std::size_t width);
/// The reverse, at the padded size, from `width` floats an element of which `shape` may take fewer.
Rows from_floats(const Array<float>& values, std::size_t width, const Shape& shape);

/// The least and greatest stored value of each component of a vector.
struct Bounds {
    std::vector<double> min;
    std::vector<double> max;
};
/// Widens `bounds`, which may be empty, to hold `rows`.
void extend(Bounds& bounds, const Rows& rows);

Array<std::uint32_t> to_indices(const Rows& rows);
/// `least` or the next wider type that can hold `index`. A type's greatest value is reserved.
Component fit_index(Component least, std::size_t index);
Bytes from_indices(const Array<std::uint32_t>& indices, Component component);

} // namespace leafwrap::gltf
