#pragma once

#include "leafwrap/core/scene.hpp"

namespace leafwrap::test {

using Pixel = std::array<std::uint8_t, 4>;

/// A square that faces along `right` x `upward`, which are half its sides. U grows along `right`
/// and V against `upward`.
Mesh card(const Vec3& centre, const Vec3& right, const Vec3& upward);

/// Gives a material a colour image, and alpha-tests it.
void set_texture(Source& source, std::size_t material, int width, const Array<Pixel>& pixels);

} // namespace leafwrap::test
