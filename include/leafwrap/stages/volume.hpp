#pragma once

#include "leafwrap/geometry/crown.hpp"

namespace leafwrap {

struct VolumeOptions {
    /// The narrowest blur, as a share of the crown's diagonal. Each further one is twice as wide.
    float blur = 0.04F;
    int blurs = 3;
};

/// The direction in which blurred leaf density falls. It follows any shape, such as a willow's.
Field volume_field(const Crown& crown, const VolumeOptions& options);

} // namespace leafwrap
