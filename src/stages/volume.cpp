#include "leafwrap/stages/volume.hpp"

#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/lattice.hpp"

namespace leafwrap {
namespace {

/// Cards with no area count as this much, in crown diagonals squared: enough to give a crown of
/// them a density, and nothing beside real cards.
constexpr float least_area = 1e-9F;

double edges_squared(const Crown& crown) {
    double total = 0;
    for (const Foliage& foliage : crown.foliage) {
        const auto sum = [&](std::size_t begin, std::size_t end) {
            double run = 0;
            for (std::size_t triangle = begin; triangle < end; ++triangle) {
                run += longest_edge_squared(foliage.corners(triangle));
            }
            return run;
        };
        for (const double run : parallel_runs(foliage.triangles.size(), light_grain, sum)) {
            total += run;
        }
    }
    return total;
}

} // namespace

Field volume_field(const Crown& crown, const VolumeOptions& options) {
    // As wide as the first blur of Lattice::widened.
    const float spacing = options.blur / 2.5F;
    Lattice density = Lattice::covering(crown.half_size, spacing);
    const float size = affordable_patch_size(3 * spacing, edges_squared(crown));
    for (const Foliage& foliage : crown.foliage) {
        for (std::size_t triangle = 0; triangle < foliage.triangles.size(); ++triangle) {
            const Corners corners = foliage.corners(triangle);
            const float area = least_area + area_vector(corners).norm();
            for_each_patch(corners, size, [&](const Corners& patch, float share) {
                density.add(centroid(patch), Lattice::Value(area * share, 0, 0, 0));
            });
        }
    }

    // A wider blur has a gentler slope, so it is given more weight.
    std::vector<float> weights(options.blurs);
    for (int blur = 0; blur < options.blurs; ++blur) {
        weights[blur] = std::exp2(static_cast<float>(blur));
    }
    const auto slope = std::make_shared<const DirectionLattice>(
        density.smoothed().widened(weights).falling_gradient());
    return [slope](const Vec3& point) { return slope->at(point); };
}

} // namespace leafwrap
