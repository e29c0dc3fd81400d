#pragma once

#include <string_view>

namespace leafwrap::assimp {

/// Throws an input Error if a PLY is too short for the counts in its header. Assimp would take
/// memory for them, and make up the rows that a text file lacks.
void check_ply_length(std::string_view file);

} // namespace leafwrap::assimp
