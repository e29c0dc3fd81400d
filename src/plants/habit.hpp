#pragma once

#include "clumps.hpp"

namespace leafwrap::plants {

/// Fills in a plant's bounds, its habit and whether it sprawls. `words` are those of its names.
void describe_form(const Stand& stand, Words words, Plant& plant);

} // namespace leafwrap::plants
