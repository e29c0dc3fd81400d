#pragma once

#include "record.hpp"

// The stamp is among the global settings, which no program carries into a new export, so it cannot
// outlive the data that it describes. In a file with no such settings it is a top-level record.

namespace leafwrap::fbx {

/// Empty if there is none.
std::string read_stamp(const File& file);

void write_stamp(File& file, std::string_view stamp);

} // namespace leafwrap::fbx
