#pragma once

#include "clumps.hpp"

namespace leafwrap::plants {

/// Fills in a survey's plants, and the plant of each part. Of the instances of a plant only the
/// first is listed, and where one mesh must take several sets of normals its parts are marked for
/// copies.
void list_plants(const Inventory& inventory, const Clumping& clumps,
                 const std::vector<Stand>& stands, Survey& survey);

} // namespace leafwrap::plants
