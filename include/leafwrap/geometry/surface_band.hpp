#pragma once

#include "leafwrap/geometry/closest_point.hpp"

#include <optional>
#include <span>

namespace leafwrap {

/// Exact searches within a short reach of a surface, on a grid. A point that is further away,
/// as most are, costs one look-up. The surface has a triangle, and outlives this.
class SurfaceBand {
public:
    SurfaceBand(const Surface& surface, float reach);

    /// Nothing if the surface is out of reach.
    std::optional<SurfacePoint> closest_point(const Vec3& point) const;

    /// Calls `visit` with each cell's triangles. Two that touch share a cell.
    template <class Visit>
    void for_each_cell(const Visit& visit) const {
        for (std::size_t cell = 0; cell + 1 < starts_.size(); ++cell) {
            visit(triangles_in(cell));
        }
    }

private:
    std::span<const std::uint32_t> triangles_in(std::size_t cell) const {
        return {triangles_.data() + starts_[cell], triangles_.data() + starts_[cell + 1]};
    }
    std::uint32_t cell_at(int x, int y, int z) const { return (z * size_.y() + y) * size_.x() + x; }
    std::vector<std::pair<std::uint32_t, std::uint32_t>> cells_and_triangles() const;

    const Surface* surface_;
    float reach_;
    float cells_per_unit_;
    Vec3 corner_;
    Eigen::Array3i size_;
    std::vector<Disc> discs_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> triangles_;
};

} // namespace leafwrap
