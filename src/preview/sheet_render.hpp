#pragma once

#include "sheet_canvas.hpp"
#include "sheet_stage.hpp"

namespace leafwrap::sheet {

/// One way to colour what the camera sees.
struct Look {
    enum class Kind : std::uint8_t {
        lit,
        lit_two_sided, ///< Back faces are reversed even where the file does not ask for it.
        normals,
        packed,
        occlusion,
    };

    std::string caption;
    Kind kind = Kind::lit;
    /// Toward the sun, in the camera's space.
    Vec3 sun = Vec3(-0.7F, 0.56F, 0.44F);
};

/// A square, anti-aliased picture for each look. They share their rays.
std::vector<Canvas> render(const Stage& stage, std::span<const Look> looks, int size);

} // namespace leafwrap::sheet
