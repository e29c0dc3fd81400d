#include "leafwrap/stages/transfer.hpp"

#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/lattice.hpp"
#include "leafwrap/geometry/surface_band.hpp"

namespace leafwrap {
namespace {

/// The sum of the proxy's normals by area / distance^falloff. That kernel is a sum of bells of
/// doubling width, so it costs a few blurs, not a pass over the proxy for each node.
DirectionLattice mean_normals(const Surface& proxy, const Vec3& half_size,
                              const TransferOptions& options) {
    const Box bounds = bounds_of(proxy);
    const Vec3 reach = half_size.cwiseMax(bounds.max()).cwiseMax(-bounds.min());
    // A proxy far larger than its crown gets a coarser lattice, not a larger one.
    constexpr float usual_reach = 0.75F;
    const float spacing = options.softness * std::max(1.0F, reach.norm() / usual_reach);

    Lattice lattice = Lattice::covering(reach, spacing);
    const float size = patch_size(proxy, 2 * spacing);
    for (std::uint32_t triangle = 0; triangle < proxy.triangles.size(); ++triangle) {
        const Corners corners = corners_of(proxy.positions, proxy.triangles[triangle]);
        const Vec3 normal = area_vector(corners).norm() *
                            centroid(corners_of(proxy.normals, proxy.triangles[triangle]));
        for_each_patch(corners, size, [&](const Corners& patch, float share) {
            lattice.add(centroid(patch),
                        share * Lattice::Value(normal.x(), normal.y(), normal.z(), 0));
        });
    }

    std::vector<float> weights;
    for (int octave = 1; std::ldexp(options.softness, octave) <= 1; ++octave) {
        weights.push_back(std::exp2((3 - options.falloff) * octave));
    }
    lattice = lattice.smoothed();
    Lattice mean = lattice.widened(weights);

    // The narrowest bell counts by the mean's own length, squared. So it follows the lobes where
    // the mean is sure, and adds no crease in a hollow, where normals cancel.
    const float peak = mean.peak();
    const float gain = peak > 0 ? options.detail / (spacing * spacing * peak) : 0;
    mean.merge(lattice,
               [=](const Lattice::Value& wide, const Lattice::Value& narrow) -> Lattice::Value {
                   return wide + gain * wide.square().sum() * narrow;
               });
    return DirectionLattice(std::move(mean));
}

Field smooth_field(const std::shared_ptr<const Surface>& proxy, const Vec3& half_size,
                   const TransferOptions& options) {
    std::shared_ptr<const DirectionLattice> mean;
    std::shared_ptr<const SurfaceBand> band;
    parallel_invoke({
        [&] {
            mean = std::make_shared<DirectionLattice>(mean_normals(*proxy, half_size, options));
        },
        [&] { band = std::make_shared<SurfaceBand>(*proxy, options.band); },
    });
    return [proxy, mean, band, reach = options.band](const Vec3& point) {
        Vec3 direction = mean->at(point);
        if (const auto near = band->closest_point(point)) {
            const float closeness = 1 - std::sqrt(near->distance_squared) / reach;
            const Vec3 exact = blend_normals(*proxy, near->triangle, near->weights);
            direction = unit_or(direction + closeness * closeness * (exact - direction), up());
        }
        return direction;
    };
}

} // namespace

Vec3 blend_normals(const Surface& proxy, std::uint32_t triangle, const Vec3& weights) {
    const Corners normals = corners_of(proxy.normals, proxy.triangles[triangle]);
    return unit_or(weights[0] * normals[0] + weights[1] * normals[1] + weights[2] * normals[2],
                   up());
}

Field transfer_normals(Surface proxy, const Vec3& half_size, const TransferOptions& options) {
    const auto surface = std::make_shared<const Surface>(std::move(proxy));
    if (options.mode == Transfer::smooth) {
        return smooth_field(surface, half_size, options);
    }
    const auto index = std::make_shared<const SurfaceIndex>(*surface);
    if (options.mode == Transfer::vertex) {
        return [surface, index](const Vec3& point) {
            return surface->normals[index->nearest_vertex(point)];
        };
    }
    return [surface, index](const Vec3& point) {
        const SurfacePoint closest = index->closest_point(point);
        return blend_normals(*surface, closest.triangle, closest.weights);
    };
}

} // namespace leafwrap
