#pragma once

#include "clumps.hpp"

namespace leafwrap::plants {

/// Groups foliage into plants, each with all its levels of detail, in the order of their parts.
/// Throws an Error if a level lies outside the padded bounds of the one that it stands in for.
std::vector<Stand> chain_levels(const Inventory& inventory, const Clumping& clumps);

} // namespace leafwrap::plants
