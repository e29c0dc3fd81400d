#include "leafwrap/geometry/surface_band.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace leafwrap {
namespace {

/// Cells along the diagonal, such that a cell is about as large as a triangle.
float cells_across(std::size_t triangles) {
    return std::clamp(0.5F * std::sqrt(static_cast<float>(triangles)), 8.0F, 256.0F);
}

} // namespace

SurfaceBand::SurfaceBand(const Surface& surface, float reach) : surface_(&surface), reach_(reach) {
    const Box bounds = bounds_of(surface);
    const Vec3 extent = bounds.sizes().array() + 2 * reach;
    corner_ = bounds.min().array() - reach;
    cells_per_unit_ = cells_across(surface.triangles.size()) /
                      std::max(extent.norm(), std::numeric_limits<float>::epsilon());
    size_ = (extent.array() * cells_per_unit_).cast<int>() + 1;

    discs_.reserve(surface.triangles.size());
    for (const Triangle& triangle : surface.triangles) {
        discs_.emplace_back(corners_of(surface.positions, triangle));
    }

    const auto entries = cells_and_triangles();
    starts_.resize(size_.prod() + 1);
    for (const auto& entry : entries) {
        ++starts_[entry.first];
    }
    std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
    triangles_.resize(entries.size());
    for (const auto& [cell, triangle] : entries) {
        triangles_[--starts_[cell]] = triangle;
    }
}

std::vector<std::pair<std::uint32_t, std::uint32_t>> SurfaceBand::cells_and_triangles() const {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
    entries.reserve(8 * discs_.size());
    std::vector<std::uint32_t> newest(size_.prod(), UINT32_MAX);
    const auto cell_of = [&](const Eigen::Array3f& point) -> Eigen::Array3i {
        return ((point - corner_.array()) * cells_per_unit_).cast<int>().max(0).min(size_ - 1);
    };
    const float size = patch_size(*surface_, 2 / cells_per_unit_);
    for (std::uint32_t triangle = 0; triangle < discs_.size(); ++triangle) {
        const auto add = [&](const Corners& c, float /*share*/) {
            const auto low = cell_of(c[0].cwiseMin(c[1]).cwiseMin(c[2]).array() - reach_);
            const auto high = cell_of(c[0].cwiseMax(c[1]).cwiseMax(c[2]).array() + reach_);
            for (int z = low.z(); z <= high.z(); ++z) {
                for (int y = low.y(); y <= high.y(); ++y) {
                    for (auto cell = cell_at(low.x(), y, z); cell <= cell_at(high.x(), y, z);
                         ++cell) {
                        if (std::exchange(newest[cell], triangle) != triangle) {
                            entries.emplace_back(cell, triangle);
                        }
                    }
                }
            }
        };
        for_each_patch(corners_of(surface_->positions, surface_->triangles[triangle]), size, add);
    }
    return entries;
}

std::optional<SurfacePoint> SurfaceBand::closest_point(const Vec3& point) const {
    const Eigen::Array3f place = (point - corner_).array() * cells_per_unit_;
    if (!((place >= 0).all() && (place < size_.cast<float>()).all())) {
        return std::nullopt;
    }
    const Eigen::Array3i cell = place.cast<int>();
    SurfacePoint best;
    for (const std::uint32_t triangle : triangles_in(cell_at(cell.x(), cell.y(), cell.z()))) {
        if (discs_[triangle].may_reach(point, reach_)) {
            best.improve(*surface_, triangle, point);
        }
    }
    return best.distance_squared <= reach_ * reach_ ? std::optional(best) : std::nullopt;
}

} // namespace leafwrap
