#pragma once

#include <array>
#include <optional>
#include <string>

namespace leafwrap {

/// Where a baked file holds a packed direction, and how to read it.
struct PackedChannel {
    /// "outline", "wrapped", "smooth" or "original".
    std::string content;
    /// A UV set, or with `color_channels` a colour set.
    std::size_t set = 0;
    std::optional<std::array<int, 2>> color_channels;
    bool tangent_space = true;
    bool signed_range = false;
};

/// Where it holds occlusion: a colour set, and a channel that has it.
struct OcclusionChannel {
    std::size_t set = 0;
    int channel = 0;
};

} // namespace leafwrap
