#pragma once

#include "clumps.hpp"

namespace leafwrap::plants {

/// Groups the foliage of one level into plants: by the trunk that carries it, and where there is
/// none by touch, unless pivots or names show several plants.
std::vector<Stand> find_stands(const Inventory& inventory, const Clumps& foliage,
                               const Clumps& wood);

} // namespace leafwrap::plants
