#include "leafwrap/stages/measures.hpp"

#include "leafwrap/core/parallel.hpp"

#include <algorithm>
#include <unordered_map>

namespace leafwrap {
namespace {

constexpr std::size_t most_samples = 1500;
/// In crown diagonals.
constexpr float seam_distance = 0.03F;
constexpr float same_place = 1e-4F;

struct Sample {
    Vec3 point;
    Vec3 direction;
};

Sample sample_at(const BakedFoliage& baked, const Triangle& triangle, const Vec3& weights) {
    const auto blend = [&](const Array<Vec3>& values) -> Vec3 {
        const Vec3& first = values[triangle[0]];
        return first + weights[1] * (values[triangle[1]] - first) +
               weights[2] * (values[triangle[2]] - first);
    };
    const Placement& placement = baked.foliage.placement;
    return {placement.point_to_crown(blend(baked.foliage.positions)),
            unit_or(placement.normal_to_crown(blend(baked.directions)), up())};
}

/// Calls `visit(foliage, triangle)` for triangles spread evenly through a LOD.
template <class Visit>
void for_sampled_triangles(std::span<const BakedFoliage> lod, const Visit& visit) {
    std::size_t count = 0;
    for (const BakedFoliage& baked : lod) {
        count += baked.foliage.triangles.size();
    }
    const std::size_t stride = count / most_samples + 1;
    std::size_t next = 0;
    for (const BakedFoliage& baked : lod) {
        for (; next < baked.foliage.triangles.size(); next += stride) {
            visit(baked, baked.foliage.triangles[next]);
        }
        next -= baked.foliage.triangles.size();
    }
}

std::uint64_t place_of(const Vec3& point) {
    const Eigen::Array3i cell = (point.array() / same_place).max(-1e6F).min(1e6F).cast<int>();
    const auto bits = [&](int axis) { return static_cast<std::uint64_t>(cell[axis]) + (1U << 20); };
    return bits(0) << 42 | bits(1) << 21 | bits(2);
}

} // namespace

float seam_angle(std::span<const BakedFoliage> lod) {
    std::vector<Sample> samples;
    for_sampled_triangles(lod, [&](const BakedFoliage& baked, const Triangle& triangle) {
        samples.push_back(sample_at(baked, triangle, Vec3::Constant(1 / 3.0F)));
    });
    std::sort(samples.begin(), samples.end(),
              [](const Sample& a, const Sample& b) { return a.point.y() < b.point.y(); });
    std::vector<float> cosines;
    for (auto a = samples.begin(); a != samples.end(); ++a) {
        for (auto b = a + 1; b != samples.end() && b->point.y() < a->point.y() + seam_distance;
             ++b) {
            if ((a->point - b->point).squaredNorm() < seam_distance * seam_distance) {
                cosines.push_back(a->direction.dot(b->direction));
            }
        }
    }
    if (cosines.empty()) {
        return 0;
    }
    const auto worst = cosines.begin() + static_cast<std::ptrdiff_t>(cosines.size() / 100);
    std::nth_element(cosines.begin(), worst, cosines.end());
    return degrees(std::acos(std::clamp(*worst, -1.0F, 1.0F)));
}

float lod_angle(std::span<const BakedFoliage> reference, std::span<const BakedFoliage> others) {
    const Vec3 first_corner = Vec3::UnitX();
    std::unordered_map<std::uint64_t, Vec3> directions;
    for_sampled_triangles(others, [&](const BakedFoliage& baked, const Triangle& triangle) {
        const Sample sample = sample_at(baked, triangle, first_corner);
        directions.emplace(place_of(sample.point), sample.direction);
    });
    float largest = 0;
    for (const BakedFoliage& baked : directions.empty() ? reference.first(0) : reference) {
        const Foliage& foliage = baked.foliage;
        const auto largest_in = [&](std::size_t begin, std::size_t end) {
            float angle = 0;
            for (const std::uint32_t vertex :
                 foliage.triangles.slice(begin, end - begin).as<std::uint32_t>()) {
                const auto found = directions.find(
                    place_of(foliage.placement.point_to_crown(foliage.positions[vertex])));
                if (found != directions.end()) {
                    const Vec3 own = foliage.placement.normal_to_crown(baked.directions[vertex]);
                    angle = std::max(angle, angle_between(own, found->second));
                }
            }
            return angle;
        };
        for (const float angle : parallel_runs(foliage.triangles.size(), light_grain, largest_in)) {
            largest = std::max(largest, angle);
        }
    }
    return degrees(largest);
}

} // namespace leafwrap
