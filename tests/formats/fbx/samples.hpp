#pragma once

#include "builder.hpp"

namespace leafwrap::test::fbx {

/// square_and_triangle with a layer element of every mapping, two materials, a texture, a skin and
/// blend shapes as three exporters write them. With `twinned`, as it should be once the square
/// has a twin.
Builder laden_mesh(bool twinned = false);

/// A mesh named "leaves": a random_crown of squares, with Maya's layers.
Builder crown(std::size_t cards);

} // namespace leafwrap::test::fbx
