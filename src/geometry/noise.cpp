#include "leafwrap/geometry/noise.hpp"

namespace leafwrap {
namespace {

constexpr int octaves = 4;
/// Points are held within this many lumps of the origin, so that cell numbers fit an integer.
constexpr double farthest = 1e15;

/// A number from -1 to 1 for each key. The mixing is SplitMix64's.
float random_value(std::uint64_t key) {
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9ULL;
    key = (key ^ key >> 27) * 0x94D049BB133111EBULL;
    return static_cast<float>(key >> 40) / (1 << 23) - 1;
}

float value_noise(const Vec3d& point, std::uint64_t seed) {
    constexpr std::array<std::uint64_t, 3> strides = {0x9E3779B97F4A7C15ULL, 0xC2B2AE3D27D4EB4FULL,
                                                      0x165667B19E3779F9ULL};
    std::uint64_t key = seed * 0xD6E8FEB86659FD93ULL;
    Vec3 blend;
    for (int axis = 0; axis < 3; ++axis) {
        const double cell = std::floor(point[axis]);
        key += static_cast<std::uint64_t>(static_cast<std::int64_t>(cell)) * strides[axis];
        // This curve has no slope or bend at either end, so that cells leave no crease in normals.
        const auto t = static_cast<float>(point[axis] - cell);
        blend[axis] = t * t * t * (t * (6 * t - 15) + 10);
    }
    const auto mix = [](float a, float b, float t) { return a + (b - a) * t; };
    const auto along_x = [&](std::uint64_t at) {
        return mix(random_value(at), random_value(at + strides[0]), blend.x());
    };
    const auto along_y = [&](std::uint64_t at) {
        return mix(along_x(at), along_x(at + strides[1]), blend.y());
    };
    return mix(along_y(key), along_y(key + strides[2]), blend.z());
}

} // namespace

float fractal_noise(const Vec3& point, int seed) {
    Vec3d at = point.cast<double>().cwiseMax(-farthest).cwiseMin(farthest);
    float sum = 0;
    float weights = 0;
    float weight = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += weight * value_noise(at, static_cast<std::uint64_t>(seed) * octaves + octave);
        weights += weight;
        weight /= 2;
        // The shift keeps the octaves' flat spots apart.
        at = 2 * at + Vec3d(0.37, 0.61, 0.23);
    }
    return sum / weights;
}

Vec3 displaced_normal(const CurvedPoint& at, const std::function<float(const Vec3&)>& height,
                      float step) {
    const auto lift = [&](const Vec3& offset) -> Vec3 {
        return height(at.position + offset) * (at.normal + at.curvature * offset).normalized();
    };
    const auto tangent = [&](const Vec3& along) -> Vec3 {
        return along + (lift(step * along) - lift(-step * along)) / (2 * step);
    };
    const Vec3 first = at.normal.unitOrthogonal();
    const Vec3 normal = tangent(first).cross(tangent(at.normal.cross(first)));
    if (normal.dot(at.normal) <= 0 && !at.curvature.isZero()) {
        return displaced_normal({at.position, at.normal}, height, step);
    }
    return unit_or(normal, at.normal);
}

} // namespace leafwrap
