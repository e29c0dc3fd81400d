#pragma once

#include "leafwrap/core/array.hpp"

namespace leafwrap::assimp {

/// An exporter's file with a fixed time in place of the present one, UTF-8 names if it is a GLB,
/// and a true header if it is a PLY. `to` is the format's extension.
Bytes mend_export(std::string file, std::string_view to);

} // namespace leafwrap::assimp
