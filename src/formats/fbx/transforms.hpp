#pragma once

#include "objects.hpp"

namespace leafwrap::fbx {

/// Where a model is in the file's space, with what its children need to inherit from it.
struct Placement {
    Transform world = Transform::Identity();
    /// `world` is this times `scale`. Some children leave that scale out, or apply it later.
    Transform unscaled = Transform::Identity();
    Vec3d scale = Vec3d::Ones();
    /// The part of `scale` that came from the model's ancestors.
    Vec3d inherited_scale = Vec3d::Ones();
};

Placement place_model(const Properties& model, const Placement& parent);

/// Applies to a model's own geometry, and not to its children.
Transform geometric_transform(const Properties& model);

/// From the file's axes and unit to right-handed metres with Y up.
Transform file_to_scene(const Properties& global_settings);

} // namespace leafwrap::fbx
