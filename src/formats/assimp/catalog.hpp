#pragma once

#include <string_view>

namespace leafwrap::assimp {

/// A format that Assimp exports.
struct Exporter {
    std::string_view extension;
    /// Assimp's name for the exporter. Null if the format holds no vertex normals.
    const char* id = nullptr;
    /// Whether it has a node tree. If not, each placement is moved into the scene's space.
    bool has_nodes = true;
    /// What it loses beside what Assimp never reads.
    std::string_view drops;
};

/// Null if Assimp has none.
const Exporter* find_exporter(std::string_view extension);

} // namespace leafwrap::assimp
