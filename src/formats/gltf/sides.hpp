#pragma once

#include "stamp.hpp"

#include <set>

namespace leafwrap::gltf {

/// By mesh and primitive.
using PrimitiveSet = std::set<std::pair<std::size_t, std::size_t>>;

/// Whether its material, or that of any of its variants, is double-sided.
bool is_double_sided(const Json& root, Json& primitive);

/// Changes these primitives' materials, or clones those that other primitives use too.
std::vector<Record::Material> make_single_sided(Json& root, const PrimitiveSet& primitives);

/// The reverse. A clone that someone has changed since stays, double-sided.
void restore_materials(Json& root, const std::vector<Record::Material>& changed);

} // namespace leafwrap::gltf
