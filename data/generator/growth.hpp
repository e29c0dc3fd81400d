#pragma once

#include "leafwrap/core/scene.hpp"

namespace leafwrap::samples {

/// A ball of leaves at the end of a limb.
struct Lobe {
    Vec3 centre;
    float radius = 0;
};

/// A woody plant that stands at the origin, in metres.
struct Species {
    /// The trunk ends in the first.
    std::vector<Lobe> lobes;
    float trunk_radius = 0;
    /// The side of a LOD0 card.
    float card_size = 0;
    /// On each limb, at LOD0.
    int twigs = 0;
};

/// Flat cards with their own facing as the normal. Each LOD has half the cards of the last, of
/// twice the area.
Mesh grow_leaves(const Species& species, int lod);

/// The trunk and its limbs, as tubes.
Mesh grow_wood(const Species& species, int lod);

/// A tuft of upright cards.
Mesh grow_grass(int lod);

} // namespace leafwrap::samples
