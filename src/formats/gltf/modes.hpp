#pragma once

#include "leafwrap/core/array.hpp"
#include "leafwrap/core/math.hpp"

#include <optional>

namespace leafwrap::gltf {

// A primitive's "mode". The others draw points and lines.
constexpr std::size_t triangles_mode = 4;
constexpr std::size_t strip_mode = 5;
constexpr std::size_t fan_mode = 6;

std::size_t triangle_count(std::size_t mode, std::size_t corners);
/// The triangles that a list, a strip or a fan draws.
Array<Triangle> triangulate(std::size_t mode, const Array<std::uint32_t>& corners);
/// The reverse. Nothing if this mode cannot draw exactly these triangles.
std::optional<Array<std::uint32_t>> corners_for(std::size_t mode, const Array<Triangle>& triangles);

} // namespace leafwrap::gltf
