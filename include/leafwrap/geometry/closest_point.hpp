#pragma once

#include "leafwrap/geometry/patches.hpp"
#include "leafwrap/geometry/surface.hpp"

#include <limits>
#include <memory>

namespace leafwrap {

/// The barycentric weights of the triangle's point that is closest to `point`. Any triangle will
/// do, also one with no area.
Vec3 closest_weights(const Corners& corners, const Vec3& point);

/// A disc that holds a triangle: a quick way to rule it out.
struct Disc {
    explicit Disc(const Corners& corners);

    /// False only if all of the triangle is further than `reach` from the point.
    bool may_reach(const Vec3& point, float reach) const {
        const Vec3 offset = point - centre;
        const float height = offset.dot(normal);
        const float sideways_squared = reach * reach - height * height;
        if (sideways_squared < 0) {
            return false;
        }
        const float rim = radius + std::sqrt(sideways_squared);
        return offset.squaredNorm() - height * height <= rim * rim;
    }

    Vec3 centre;
    Vec3 normal;
    float radius = 0;
};

struct SurfacePoint {
    std::uint32_t triangle = 0;
    Vec3 weights = Vec3::UnitX();
    float distance_squared = std::numeric_limits<float>::infinity();

    /// Moves to the closest point of `candidate` if that is closer, or as close with a lower index.
    void improve(const Surface& surface, std::uint32_t candidate, const Vec3& point);
};

/// Exact searches at any distance, on k-d trees. The surface has a triangle, and outlives this.
class SurfaceIndex {
public:
    explicit SurfaceIndex(const Surface& surface);
    SurfaceIndex(const SurfaceIndex&) = delete;
    SurfaceIndex& operator=(const SurfaceIndex&) = delete;
    ~SurfaceIndex();

    SurfacePoint closest_point(const Vec3& point) const;
    /// The lowest index on a tie.
    std::uint32_t nearest_vertex(const Vec3& point) const;

private:
    struct Trees;
    std::unique_ptr<Trees> trees_;
};

} // namespace leafwrap
