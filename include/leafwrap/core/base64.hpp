#pragma once

#include "leafwrap/core/array.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace leafwrap {

/// RFC 4648, padded, on one line.
std::string to_base64(std::string_view bytes);

/// Padding is optional and line breaks are passed over. Nothing if the text is not base64.
std::optional<Bytes> from_base64(std::string_view text);

} // namespace leafwrap
