#pragma once

#include "selection.hpp"

namespace leafwrap::pipeline {

/// What all of an asset's plants are baked with.
struct PlantContext {
    const Asset& asset;
    std::span<const Source> sources;
    const StageOptions& options;
    Transform upright;
};

/// A digest of all that a plant's field and occlusion come from.
std::uint64_t reference_hash(const Plant& plant, std::span<const Share> shares,
                             const PlantContext& context);

/// Fits one field to the reference LOD, and fills in every LOD's canvases from it.
PlantReport bake_plant(const Plant& plant, std::span<const Share> shares,
                       const PlantContext& context);

} // namespace leafwrap::pipeline
