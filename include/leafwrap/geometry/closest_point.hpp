#pragma once

#include "leafwrap/geometry/patches.hpp"
#include "leafwrap/geometry/surface.hpp"

#include <limits>
#include <memory>

namespace leafwrap {

/// The barycentric weights of the triangle's point that is closest to `point`. Any triangle will
/// do, also one with no area.
Vec3 closest_weights(const Corners& corners, const Vec3& point);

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
