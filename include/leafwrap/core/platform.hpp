#pragma once

#include "leafwrap/core/array.hpp"

#include <filesystem>

/// All that standard C++ lacks. No other file calls the operating system.
namespace leafwrap::platform {

/// A regular file's bytes, mapped where the system can. Throws an input or limit Error.
Bytes read_file(const std::filesystem::path& path);

} // namespace leafwrap::platform
