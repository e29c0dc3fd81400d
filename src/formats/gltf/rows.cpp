#include "rows.hpp"

#include "leafwrap/core/parallel.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace leafwrap::gltf {
namespace {

/// Calls `body` with a value of the component's type.
template <class Body>
auto with_type(Component component, const Body& body) {
    switch (component) {
    case Component::i8:
        return body(std::int8_t{});
    case Component::u8:
        return body(std::uint8_t{});
    case Component::i16:
        return body(std::int16_t{});
    case Component::u16:
        return body(std::uint16_t{});
    case Component::u32:
        return body(std::uint32_t{});
    case Component::f32:
        break;
    }
    return body(float{});
}

template <class T>
T load(const char* row, std::size_t index) {
    T value;
    std::memcpy(&value, row + index * sizeof(T), sizeof(T));
    return value;
}

template <class T>
void store(char* row, std::size_t index, T value) {
    std::memcpy(row + index * sizeof(T), &value, sizeof(T));
}

bool is_window(const Rows& rows, const Shape& shape) {
    return rows.shape == shape && rows.stride == shape.size() &&
           reinterpret_cast<std::uintptr_t>(rows.data.data()) % size_of(shape.component) == 0;
}

/// A new block whose element `i` is element `source(i)` of `rows`.
template <class Source>
Rows copy_rows(const Rows& rows, std::size_t count, std::size_t stride, const Source& source) {
    const std::size_t size = rows.shape.size();
    Buffer<char> data(count * stride);
    // A size that the compiler knows makes each copy a move or two.
    const auto copy = [&](auto bytes) {
        parallel_each(count, light_grain, [&](std::size_t i) {
            std::memcpy(&data[i * stride], rows.row(source(i)), bytes);
        });
    };
    if (size != stride) {
        std::fill(data.begin(), data.end(), 0);
    }
    if (size == 8) {
        copy(std::integral_constant<std::size_t, 8>());
    } else if (size == 12) {
        copy(std::integral_constant<std::size_t, 12>());
    } else {
        copy(size);
    }
    return {rows.shape, count, stride, std::move(data)};
}

} // namespace

std::size_t size_of(Component component) {
    return with_type(component, [](auto value) { return sizeof value; });
}

Rows restride(const Rows& rows, std::size_t stride) {
    if (rows.stride == stride && rows.shape.size() == stride) {
        return {rows.shape, rows.count, stride, rows.data.slice(0, rows.count * stride)};
    }
    return copy_rows(rows, rows.count, stride, [](std::size_t i) { return i; });
}

Rows gather(const Rows& rows, const Array<std::uint32_t>& chosen) {
    return copy_rows(rows, chosen.size(), rows.shape.padded_size(),
                     [&](std::size_t i) { return chosen[i]; });
}

Array<float> to_floats(const Rows& rows, std::size_t width) {
    if (is_window(rows, {.width = width})) {
        return rows.data.slice(0, rows.count * rows.stride).as<float>();
    }
    Buffer<float> values(rows.count * width);
    with_type(rows.shape.component, [&]<class T>(T /*type*/) {
        const bool scaled = rows.shape.normalized && std::is_integral_v<T>;
        const auto convert = [&](T stored) {
            const auto value = static_cast<float>(stored);
            return scaled
                       ? std::max(value / static_cast<float>(std::numeric_limits<T>::max()), -1.0F)
                       : value;
        };
        parallel_each(rows.count, light_grain, [&](std::size_t i) {
            for (std::size_t k = 0; k < width; ++k) {
                values[i * width + k] = k < rows.shape.width ? convert(load<T>(rows.row(i), k)) : 1;
            }
        });
    });
    return values;
}

Rows from_floats(const Array<float>& values, std::size_t width, const Shape& shape) {
    const std::size_t count = values.size() / width;
    const std::size_t stride = shape.padded_size();
    if (shape.component == Component::f32) {
        return restride({shape, count, width * sizeof(float), values.as<char>()}, stride);
    }
    Buffer<char> data(count * stride);
    std::fill(data.begin(), data.end(), 0);
    with_type(shape.component, [&]<class T>(T /*type*/) {
        constexpr double highest = std::numeric_limits<T>::max();
        constexpr double lowest = std::numeric_limits<T>::lowest();
        const double scale = shape.normalized ? highest : 1;
        parallel_each(count, light_grain, [&](std::size_t i) {
            for (std::size_t k = 0; k < shape.width; ++k) {
                const double value = std::round(values[i * width + k] * scale);
                store(&data[i * stride], k,
                      static_cast<T>(std::fmin(std::fmax(value, lowest), highest)));
            }
        });
    });
    return {shape, count, stride, std::move(data)};
}

void extend(Bounds& bounds, const Rows& rows) {
    bounds.min.resize(rows.shape.width, std::numeric_limits<double>::infinity());
    bounds.max.resize(rows.shape.width, -std::numeric_limits<double>::infinity());
    with_type(rows.shape.component, [&]<class T>(T /*type*/) {
        for (std::size_t i = 0; i < rows.count; ++i) {
            for (std::size_t k = 0; k < rows.shape.width; ++k) {
                const double value = load<T>(rows.row(i), k);
                if (value < bounds.min[k]) {
                    bounds.min[k] = value;
                }
                if (value > bounds.max[k]) {
                    bounds.max[k] = value;
                }
            }
        }
    });
}

Array<std::uint32_t> to_indices(const Rows& rows) {
    if (is_window(rows, {.component = Component::u32})) {
        return rows.data.slice(0, rows.count * rows.stride).as<std::uint32_t>();
    }
    Buffer<std::uint32_t> indices(rows.count);
    with_type(rows.shape.component, [&]<class T>(T /*type*/) {
        if constexpr (std::is_unsigned_v<T>) {
            for (std::size_t i = 0; i < rows.count; ++i) {
                indices[i] = load<T>(rows.row(i), 0);
            }
        }
    });
    return indices;
}

Component fit_index(Component least, std::size_t index) {
    const Component needed = index < 0xFF     ? Component::u8
                             : index < 0xFFFF ? Component::u16
                                              : Component::u32;
    return std::max(least, needed);
}

Bytes from_indices(const Array<std::uint32_t>& indices, Component component) {
    if (component == Component::u32) {
        return indices.as<char>();
    }
    Buffer<char> data(indices.size() * size_of(component));
    with_type(component, [&]<class T>(T /*type*/) {
        for (std::size_t i = 0; i < indices.size(); ++i) {
            store(data.data(), i, static_cast<T>(indices[i]));
        }
    });
    return data;
}

} // namespace leafwrap::gltf
