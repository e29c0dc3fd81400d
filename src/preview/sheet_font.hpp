#pragma once

#include "leafwrap/core/math.hpp"

#include <string_view>
#include <vector>

namespace leafwrap::sheet {

/// In the font's units. The baseline is at 0, and Y points up.
constexpr float capital_height = 14;

/// A letter as the path of a round pen.
struct Glyph {
    /// From and to.
    std::vector<std::array<Vec2, 2>> segments;
    float advance = 0;
};

/// `character` is one UTF-8 sequence. The font has ASCII, the common accented letters and a few
/// signs; anything else is an empty box.
const Glyph& glyph_of(std::string_view character);

} // namespace leafwrap::sheet
