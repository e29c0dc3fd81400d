#pragma once

#include "leafwrap/core/scene.hpp"

#include <span>

namespace leafwrap {

struct OcclusionOptions {
    /// 0 leaves every value 1.
    float strength = 1;
    /// For each sample, over the sky or toward the sun. At least 1.
    int rays = 64;
    /// Toward the sun, in the scene's space. Set: a soft shadow instead of sky occlusion.
    std::optional<Vec3> sun;
    /// The half-angle of the cone of sun feelers, in degrees.
    float sun_spread = 8;
};

/// A part whose triangles block light, except where its material's alpha lets it through.
struct Occluder {
    const Source* source = nullptr;
    std::size_t part = 0;
    /// From object space to crown space, where the crown is centred and its diagonal is 1.
    Transform to_crown = Transform::Identity();
};

/// The light at each point: 1 in the open, and 0.25 in full shade at full strength. Points are in
/// crown space. A value is a smooth function of the point and the occluders alone, so LODs agree.
/// Most of the cost is for each call, so give all of a plant's points at once.
Buffer<float> occlusion(std::span<const Occluder> occluders, std::span<const Vec3> points,
                        const OcclusionOptions& options);

} // namespace leafwrap
