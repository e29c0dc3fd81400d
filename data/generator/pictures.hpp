#pragma once

#include "leafwrap/core/array.hpp"

namespace leafwrap::samples {

constexpr int lod_count = 3;
/// The atlas has two rows of two tiles. Tile k is a spray of leaves for LOD k, and the last is
/// grass.
constexpr int grass_tile = lod_count;

/// A PNG with alpha. Each LOD's spray has twice the leaves of the last, for a card of twice the
/// area, so leaves keep their size and coverage at a switch.
Bytes foliage_atlas(int tile_pixels);

/// A PNG that repeats both ways.
Bytes bark_picture();

} // namespace leafwrap::samples
