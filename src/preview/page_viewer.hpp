#pragma once

#include <string_view>

/// The files in viewer/, as src/cmake/embed_viewer.cmake embeds them.
namespace leafwrap::page {

/// The whole page, with a marker where the script's hash, the manifest and the payload go.
std::string_view viewer_html();

/// The SHA-256 of its script, as 32 bytes.
std::string_view viewer_script_hash();

} // namespace leafwrap::page
