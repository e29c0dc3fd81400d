#pragma once

#include "leafwrap/pipeline/bake.hpp"

namespace leafwrap {

enum class NormalState : std::uint8_t { none, plain, custom, baked };

struct ChannelUse {
    /// "uv0", "color1", "tangent0".
    std::string channel;
    /// Its name in the file, if it has one.
    std::string name;
    /// "data", "blank", "padding", or what a bake put there: "outline", "occlusion" and so on.
    std::string holds;
};

struct PartInspection {
    NormalState normals = NormalState::none;
    std::vector<ChannelUse> channels;
};

struct PlantChoice {
    std::string preset;
    std::string proxy_kind;
};

struct Inspection {
    Survey survey;
    /// One for each of the survey's plants.
    std::vector<PlantChoice> plants;
    /// By source, then by part.
    std::vector<std::vector<PartInspection>> parts;
};

/// What a wrap bake would find and choose, without fitting anything.
Inspection inspect(const Asset& asset, const Options& options);

} // namespace leafwrap
