#pragma once

#include <string>
#include <string_view>

namespace leafwrap {

/// The bytes in zlib's format.
std::string deflate(std::string_view bytes);

} // namespace leafwrap
