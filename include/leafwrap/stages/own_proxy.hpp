#pragma once

#include "leafwrap/core/scene.hpp"
#include "leafwrap/geometry/surface.hpp"

namespace leafwrap {

/// Every part of an artist's scene as one welded surface in crown space, with the artist's
/// normals where there are some. Throws an Error if it has no area or is nowhere near the crown.
Surface own_proxy(const Scene& scene, const Transform& scene_to_crown);

} // namespace leafwrap
