#pragma once

#include "model.hpp"

namespace leafwrap::obj {

/// The file with the edits made and its mtllib paths rebased. Elements keep their spacing,
/// comments and style of index, and all other statements their bytes.
Rope write_model(const Model& model, const Edits& edits,
                 const std::map<std::string, std::string>& rebased);

} // namespace leafwrap::obj
