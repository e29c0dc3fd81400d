#pragma once

#include "inventory.hpp"

namespace leafwrap::plants {

/// For each patch, whether it is part of a last level of detail that is only a few quads.
std::vector<bool> find_last_quads(const Inventory& inventory);

/// Whether a patch is named as a billboard only because its many leaves each face the camera.
bool is_crown_of_billboards(const Patch& patch);

} // namespace leafwrap::plants
