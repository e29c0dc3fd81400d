#pragma once

#include "inventory.hpp"

namespace leafwrap::plants {

/// For each patch, whether it is part of a last level of detail that is only a few quads.
std::vector<bool> find_last_quads(const Inventory& inventory);

} // namespace leafwrap::plants
