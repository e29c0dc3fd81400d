#pragma once

#include "leafwrap/geometry/surface.hpp"
#include "leafwrap/pipeline/presets.hpp"

namespace leafwrap {

/// What a field is fitted to.
struct FitInput {
    Crown crown;
    /// From the scene's space, in which options and an own proxy are given.
    Transform scene_to_crown = Transform::Identity();
    const Scene* own_proxy = nullptr;
};

struct Fit {
    Field field;
    /// In crown space. A field that has no proxy gives a stand-in that carries its directions.
    Surface proxy;
    std::vector<std::uint32_t> missed_rays;
    /// The field was read from the proxy, so the proxy's faults matter.
    bool follows_proxy = false;
};

/// Runs the stages that make one plant's field.
Fit fit(const FitInput& input, const Recipe& recipe, const StageOptions& options);

} // namespace leafwrap
