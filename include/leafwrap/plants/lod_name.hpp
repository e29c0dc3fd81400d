#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace leafwrap {

struct LodName {
    /// The name without its level, in lower case: alike for all levels of one thing.
    std::string stem;
    int level = 0;
};

/// Splits a node's name, or a file's without its extension: "Oak_LOD2" is {"oak", 2}.
std::optional<LodName> parse_lod_name(std::string_view name);

} // namespace leafwrap
