#pragma once

#include <string>
#include <string_view>

namespace leafwrap::assimp {

/// Throws an input Error if a PLY is too short for the counts in its header. Assimp would take
/// memory for them, and make up the rows that a text file lacks.
void check_ply_length(std::string_view file);

/// Declares what the vertices of an exported text PLY hold, which is one set at most of normals,
/// UVs and colours. Assimp 6.0.5 declares UVs as colours.
void declare_ply_vertices(std::string& file);

} // namespace leafwrap::assimp
