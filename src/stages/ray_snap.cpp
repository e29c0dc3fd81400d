#include "leafwrap/stages/ray_snap.hpp"

#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/neighbours.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

/// A ray that comes this close to the centre, in crown diagonals, has missed.
constexpr float at_centre = 1e-3F;

/// The rays whose direction may meet a sphere. Segments may run past either end, and wrap.
struct Cone {
    int first_ring;
    int last_ring;
    int first_segment;
    int last_segment;
};

Cone cone_of(const Sphere& sphere, const UvSphere& layout) {
    Cone cone{1, layout.rings - 1, 0, layout.segments - 1};
    const Vec3& centre = sphere.centre;
    const float distance = centre.norm();
    if (distance <= sphere.radius) {
        return cone;
    }
    const float from_axis = std::sqrt(centre.x() * centre.x() + centre.z() * centre.z());
    const float tilt = std::atan2(from_axis, centre.y()) * layout.rings / pi;
    const float spread = std::asin(sphere.radius / distance) * layout.rings / pi;
    cone.first_ring = std::max(cone.first_ring, static_cast<int>(std::ceil(tilt - spread)));
    cone.last_ring = std::min(cone.last_ring, static_cast<int>(std::floor(tilt + spread)));
    if (from_axis > sphere.radius) {
        const float turn = std::atan2(centre.x(), centre.z()) * layout.segments / (2 * pi);
        const float width = std::asin(sphere.radius / from_axis) * layout.segments / (2 * pi);
        cone.first_segment = static_cast<int>(std::ceil(turn - width));
        cone.last_segment = static_cast<int>(std::floor(turn + width));
    }
    return cone;
}

/// For each ray, the furthest distance from the centre that is inside a sphere.
Eigen::ArrayXf furthest_hits(std::span<const Sphere> spheres, const UvSphere& layout,
                             const Eigen::ArrayX3f& rays) {
    Eigen::ArrayXf furthest = Eigen::ArrayXf::Zero(rays.rows());
    for (const Sphere& sphere : spheres) {
        const Vec3 centre = sphere.centre;
        const float power = centre.squaredNorm() - sphere.radius * sphere.radius;
        const auto cast = [&](std::uint32_t first, std::uint32_t end) {
            for (std::uint32_t ray = first; ray < end; ++ray) {
                const float along = rays(ray, 0) * centre.x() + rays(ray, 1) * centre.y() +
                                    rays(ray, 2) * centre.z();
                const float depth = along * along - power;
                const float hit = along + std::sqrt(std::abs(depth));
                furthest[ray] = std::max(furthest[ray], depth >= 0 ? hit : 0);
            }
        };
        cast(0, 1);
        cast(layout.vertex_count() - 1, layout.vertex_count());
        const Cone cone = cone_of(sphere, layout);
        const int first = (cone.first_segment + layout.segments) % layout.segments;
        const int end = first + cone.last_segment - cone.first_segment + 1;
        for (int ring = cone.first_ring; ring <= cone.last_ring; ++ring) {
            cast(layout.vertex(ring, first), layout.vertex(ring, std::min(end, layout.segments)));
            cast(layout.vertex(ring, 0), layout.vertex(ring, std::max(end - layout.segments, 0)));
        }
    }
    return furthest;
}

/// Gives each miss the mean of its known neighbours, from the rim of each gap inward.
void fill_misses(Eigen::ArrayXf& distances, const Snapped& snapped) {
    const Neighbours neighbours(snapped.proxy.positions.size(), snapped.proxy.triangles);
    std::vector<std::uint32_t> unknown = snapped.missed;
    while (!unknown.empty()) {
        const Eigen::ArrayXf known = distances;
        std::erase_if(unknown, [&](std::uint32_t vertex) {
            float sum = 0;
            float count = 0;
            for (const std::uint32_t neighbour : neighbours.of(vertex)) {
                sum += known[neighbour];
                count += known[neighbour] > 0 ? 1 : 0;
            }
            distances[vertex] = sum / std::max(count, 1.0F);
            return count > 0;
        });
    }
}

} // namespace

Snapped ray_snap(std::span<const Sphere> shell, const UvSphere& layout, Misses misses) {
    Snapped snapped{.proxy = make_surface(layout)};
    std::vector<Vec3>& positions = snapped.proxy.positions;
    Eigen::ArrayX3f rays(positions.size(), 3);
    for (std::uint32_t ray = 0; ray < positions.size(); ++ray) {
        rays.row(ray) = positions[ray].transpose().array();
    }

    constexpr std::size_t most_runs = 16;
    const std::size_t grain = std::max<std::size_t>(1024, shell.size() / most_runs + 1);
    Eigen::ArrayXf distances = Eigen::ArrayXf::Zero(rays.rows());
    for (const auto& run : parallel_runs(shell.size(), grain, [&](auto begin, auto end) {
             return furthest_hits(shell.subspan(begin, end - begin), layout, rays);
         })) {
        distances = distances.max(run);
    }

    for (std::uint32_t ray = 0; ray < positions.size(); ++ray) {
        if (distances[ray] < at_centre) {
            distances[ray] = 0;
            snapped.missed.push_back(ray);
        }
    }
    if (misses == Misses::keep || snapped.all_missed()) {
        float start = at_centre;
        for (const Sphere& sphere : shell) {
            start = std::max(start, sphere.centre.norm() + sphere.radius);
        }
        distances = (distances > 0).select(distances, start);
    } else if (!snapped.missed.empty()) {
        fill_misses(distances, snapped);
    }
    for (std::uint32_t ray = 0; ray < positions.size(); ++ray) {
        positions[ray] *= distances[ray];
    }
    recompute_normals(snapped.proxy);
    return snapped;
}

} // namespace leafwrap
