#pragma once

#include "leafwrap/geometry/crown.hpp"
#include "leafwrap/geometry/surface.hpp"

namespace leafwrap {

enum class Transfer : std::uint8_t {
    smooth,   ///< As `triangle` at the surface; elsewhere a distance-weighted mean of all normals.
    triangle, ///< The closest point's blend of its triangle's normals.
    vertex,   ///< The nearest vertex's normal.
};

/// Lengths are shares of the crown's diagonal.
struct TransferOptions {
    Transfer mode = Transfer::smooth;
    /// `smooth` weights a normal by area / distance^falloff ...
    float falloff = 2;
    /// ... but not by more than at about this distance, which is also its lattice's spacing.
    float softness = 0.018F;
    /// The weight of the normals within that distance, which bring out the crown's lobes.
    float detail = 5;
    /// How far from the surface `smooth` still takes some of the closest point's normal.
    float band = 0.002F;
};

/// The normalized blend of a triangle's normals by barycentric weights; up if they cancel.
Vec3 blend_normals(const Surface& proxy, std::uint32_t triangle, const Vec3& weights);

/// The field of a proxy that has at least one triangle, for a crown of that half size.
Field transfer_normals(Surface proxy, const Vec3& half_size, const TransferOptions& options);

} // namespace leafwrap
