#pragma once

#include "leafwrap/core/array.hpp"

#include <map>

namespace leafwrap::samples {

/// The GLB files in data/, by name.
std::map<std::string, Bytes> make_samples();

} // namespace leafwrap::samples
