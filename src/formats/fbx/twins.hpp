#pragma once

#include "deformers.hpp"
#include "leafwrap/core/edits.hpp"
#include "polygons.hpp"

// A twin is a whole polygon, wound the other way from the same first corner. Twins and their own
// control points and edges come last in every array, so dropping them only shortens arrays.

namespace leafwrap::fbx {

/// Drops the corners from `kept_corners` on, with all that is theirs, and gives what is left.
Polygons drop_twins(Record& geometry, const std::vector<PointList>& lists, const Polygons& polygons,
                    std::size_t kept_corners);

/// `sides` has one entry for each triangle of `polygons`.
void add_twins(Record& geometry, const std::vector<PointList>& lists, const Polygons& polygons,
               const Array<Side>& sides);

} // namespace leafwrap::fbx
