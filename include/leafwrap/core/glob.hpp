#pragma once

#include <string>
#include <string_view>

namespace leafwrap {

/// UTF-8 text with its Latin, Greek and Cyrillic capitals in lower case. Other bytes stay.
std::string fold_case(std::string_view text);

/// Whether a whole name matches, in any letter case. `*` is any text, `?` any one character, and
/// `[a-c]` or `[!a-c]` one of a set or outside it. A name always matches itself.
bool name_matches(std::string_view glob, std::string_view name);

/// The same for a path with forward slashes, which only `**` crosses. `**/` also matches no
/// folder at all, so `**/*.fbx` finds `oak.fbx`.
bool path_matches(std::string_view glob, std::string_view path);

} // namespace leafwrap
