#include "leafwrap/stages/noise.hpp"

#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/noise.hpp"

namespace leafwrap {
namespace {

/// In crown diagonals: far below the finest octave, and far above a float's rounding.
constexpr float difference_step = 2.5e-4F;
/// Damps the fit of a curvature, so that edges all in one line still give an answer.
constexpr float fit_damping = 1e-4F;
constexpr std::size_t grain = 512;

std::function<float(const Vec3&)> height_of(const NoiseOptions& options) {
    return [&options](const Vec3& point) {
        return options.amount * fractal_noise(point * options.frequency, options.seed);
    };
}

/// Each vertex, with the curvature that best fits the normals at its edges' other ends.
std::vector<CurvedPoint> fit_curvatures(const Surface& proxy) {
    const std::size_t count = proxy.positions.size();
    std::vector<Eigen::Matrix3f> turns(count, Eigen::Matrix3f::Zero());
    std::vector<Eigen::Matrix3f> spreads(count, Eigen::Matrix3f::Zero());
    const auto add_edge = [&](std::uint32_t from, std::uint32_t to) {
        const Vec3& normal = proxy.normals[from];
        const Vec3 edge = proxy.positions[to] - proxy.positions[from];
        const Vec3 step = edge - normal.dot(edge) * normal;
        turns[from] += (proxy.normals[to] - normal) * step.transpose();
        spreads[from] += step * step.transpose();
    };
    for (const Triangle& triangle : proxy.triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            add_edge(triangle[i], triangle[(i + 1) % 3]);
            add_edge(triangle[i], triangle[(i + 2) % 3]);
        }
    }
    std::vector<CurvedPoint> points(count);
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        const Vec3& normal = proxy.normals[vertex];
        points[vertex] = {proxy.positions[vertex], normal};
        if (const float size = spreads[vertex].trace(); std::isnormal(size)) {
            // Steps have no part along the normal; the term for it only makes the inverse exist.
            const Eigen::Matrix3f spread = spreads[vertex] / size + normal * normal.transpose() +
                                           fit_damping * Eigen::Matrix3f::Identity();
            points[vertex].curvature = turns[vertex] / size * spread.inverse();
        }
    }
    return points;
}

} // namespace

Vec3 noisy_normal(const Vec3& point, const Vec3& normal, const NoiseOptions& options) {
    if (options.amount == 0) {
        return normal;
    }
    return displaced_normal({point, normal}, height_of(options), difference_step);
}

void add_noise(Surface& proxy, const NoiseOptions& options) {
    if (options.amount == 0) {
        return;
    }
    const auto height = height_of(options);
    const std::vector<CurvedPoint> points = fit_curvatures(proxy);
    parallel_each(points.size(), grain, [&](std::size_t vertex) {
        const CurvedPoint& at = points[vertex];
        proxy.positions[vertex] += height(at.position) * at.normal;
        proxy.normals[vertex] = displaced_normal(at, height, difference_step);
    });
}

} // namespace leafwrap
