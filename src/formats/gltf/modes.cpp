#include "modes.hpp"

#include <algorithm>

namespace leafwrap::gltf {

std::size_t triangle_count(std::size_t mode, std::size_t corners) {
    if (mode == triangles_mode) {
        return corners / 3;
    }
    return (mode == strip_mode || mode == fan_mode) && corners > 2 ? corners - 2 : 0;
}

Array<Triangle> triangulate(std::size_t mode, const Array<std::uint32_t>& corners) {
    if (mode == triangles_mode) {
        return corners.as<Triangle>();
    }
    Buffer<Triangle> triangles(triangle_count(mode, corners.size()));
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        triangles[i] = mode == fan_mode
                           ? Triangle{corners[i + 1], corners[i + 2], corners[0]}
                           : Triangle{corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]};
    }
    return triangles;
}

std::optional<Array<std::uint32_t>> corners_for(std::size_t mode,
                                                const Array<Triangle>& triangles) {
    if (mode == triangles_mode || triangles.empty()) {
        return triangles.as<std::uint32_t>();
    }
    const auto [a, b, c] = triangles[0];
    Buffer<std::uint32_t> found = {mode == fan_mode ? c : a, mode == fan_mode ? a : b};
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        found.push_back(triangles[i][mode == fan_mode ? 1 : 2 - i % 2]);
    }
    const Array<std::uint32_t> corners = std::move(found);
    const Array<Triangle> drawn = triangulate(mode, corners);
    return std::equal(drawn.begin(), drawn.end(), triangles.begin(), triangles.end())
               ? std::optional(corners)
               : std::nullopt;
}

} // namespace leafwrap::gltf
