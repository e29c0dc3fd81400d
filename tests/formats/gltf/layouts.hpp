#pragma once

#include "builder.hpp"

namespace leafwrap::test {

/// One small tree, stored in each of the ways that exporters and optimisers use, by name.
/// Mesh 0 of the Scene is the bark and mesh 1 the leaves.
const std::map<std::string, Builder>& layouts();

/// The cards of its leaves.
Mesh layout_crown();

} // namespace leafwrap::test
