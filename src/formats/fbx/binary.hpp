#pragma once

#include "record.hpp"

namespace leafwrap::fbx {

bool is_binary(const Bytes& bytes);

/// Checks every offset and count against the file, and decodes no array.
File parse_binary(const Bytes& bytes);

Rope write_binary(const File& file);

} // namespace leafwrap::fbx
