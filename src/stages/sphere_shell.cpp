#include "leafwrap/stages/sphere_shell.hpp"

#include "leafwrap/core/parallel.hpp"

#include <algorithm>
#include <atomic>

namespace leafwrap {
namespace {

/// A card this small, in crown diagonals, is a point that a shader will open.
constexpr float point_size = 1e-5F;

Sphere card_sphere(const Corners& corners, const SphereShellOptions& options) {
    Sphere sphere = cover_triangle(corners);
    sphere.radius = options.scale * (sphere.radius < point_size ? options.point_radius + point_size
                                                                : sphere.radius);
    return sphere;
}

/// One sphere at the centre of each occupied cell, which holds all the spheres centred there.
std::vector<Sphere> merged_shell(const Crown& crown, const SphereShellOptions& options) {
    const float cell = options.merge_cell;
    const Eigen::Array3i reach = (crown.half_size.array() / cell).cast<int>() + 1;
    const Eigen::Array3i size = 2 * reach + 1;
    const Eigen::Array3f middle = reach.cast<float>();
    const auto centre_of = [&](const Eigen::Array3i& at) -> Vec3 {
        return (at.cast<float>() - middle) * cell;
    };

    std::vector<std::atomic<float>> radii(size.prod());
    for (const Foliage& foliage : crown.foliage) {
        parallel_each(foliage.triangles.size(), light_grain, [&](std::size_t triangle) {
            const Sphere sphere = card_sphere(foliage.corners(triangle), options);
            const Eigen::Array3i at =
                (sphere.centre.array() / cell + middle + 0.5F).cast<int>().max(0).min(size - 1);
            const float needed = (sphere.centre - centre_of(at)).norm() + sphere.radius;
            std::atomic<float>& radius = radii[(at.z() * size.y() + at.y()) * size.x() + at.x()];
            float known = radius.load(std::memory_order_relaxed);
            while (known < needed && !radius.compare_exchange_weak(known, needed)) {
            }
        });
    }

    std::vector<Sphere> shell;
    for (int i = 0; i < size.prod(); ++i) {
        if (radii[i] > 0) {
            const Eigen::Array3i at(i % size.x(), i / size.x() % size.y(), i / size.x() / size.y());
            shell.push_back({centre_of(at), radii[i]});
        }
    }
    return shell;
}

} // namespace

Sphere cover_triangle(const Corners& corners) {
    const Corners c = longest_edge_first(corners);
    const Vec3 centre = 0.5F * (c[0] + c[1]);
    return {centre,
            std::sqrt(std::max({(c[0] - centre).squaredNorm(), (c[1] - centre).squaredNorm(),
                                (c[2] - centre).squaredNorm()}))};
}

std::vector<Sphere> sphere_shell(const Crown& crown, const SphereShellOptions& options) {
    if (crown.triangle_count() > static_cast<std::size_t>(options.merge_above)) {
        return merged_shell(crown, options);
    }
    std::vector<Sphere> shell;
    for (const Foliage& foliage : crown.foliage) {
        for (std::size_t triangle = 0; triangle < foliage.triangles.size(); ++triangle) {
            const Sphere sphere = card_sphere(foliage.corners(triangle), options);
            // The two halves of a card share their longest edge.
            if (!shell.empty() && shell.back().centre == sphere.centre) {
                shell.back().radius = std::max(shell.back().radius, sphere.radius);
            } else {
                shell.push_back(sphere);
            }
        }
    }
    return shell;
}

} // namespace leafwrap
