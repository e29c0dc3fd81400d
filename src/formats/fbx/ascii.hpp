#pragma once

#include "record.hpp"

namespace leafwrap::fbx {

/// Keeps every byte of comments and spacing, and decodes no array.
File parse_ascii(const Bytes& bytes);

/// New records are indented with tabs, and their lines end as the file's first line does.
Rope write_ascii(const File& file);

} // namespace leafwrap::fbx
