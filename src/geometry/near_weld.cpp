#include "leafwrap/geometry/near_weld.hpp"

#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/groups.hpp"
#include "leafwrap/geometry/weld.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

/// A cell's side in weld distances: so wide that only one point in twenty is near a border.
constexpr float cell_distances = 64;
/// Keeps cell numbers exact as floats.
constexpr float most_cells_across = 1 << 20;
/// How many places, in the order of the sweep, each place is compared with.
constexpr std::size_t sweep_window = 48;

using Link = std::array<std::uint32_t, 2>;

/// Each point is entered in every cell that the box from it to (point + distance) touches. The
/// boxes of two near points overlap, so the two always share a cell.
struct Entries {
    /// One for each point, then one for each of `guests`.
    Buffer<Vec3> cells;
    /// The points of the entries that reach across a border.
    Buffer<std::uint32_t> guests;

    std::uint32_t point(std::uint32_t entry) const {
        const std::size_t points = cells.size() - guests.size();
        return entry < points ? entry : guests[entry - points];
    }
};

Entries enter_in_cells(std::span<const Vec3> points, const Box& bounds, float distance) {
    const float scale =
        1 / std::max(cell_distances * distance, bounds.sizes().maxCoeff() / most_cells_across);
    const auto cell_of = [&](const Vec3& point) -> Eigen::Vector3i {
        return ((point - bounds.min()) * scale).cast<int>();
    };
    Entries entries;
    entries.cells.reserve(points.size() + points.size() / 8);
    entries.cells.resize(points.size());
    const auto runs =
        parallel_runs(points.size(), light_grain, [&](std::size_t begin, std::size_t end) {
            std::vector<std::pair<Vec3, std::uint32_t>> guests;
            for (std::size_t point = begin; point < end; ++point) {
                const Eigen::Vector3i low = cell_of(points[point]);
                const Eigen::Vector3i high = cell_of(points[point] + Vec3::Constant(distance));
                entries.cells[point] = low.cast<float>();
                const int crossed = (high.x() != low.x() ? 1 : 0) | (high.y() != low.y() ? 2 : 0) |
                                    (high.z() != low.z() ? 4 : 0);
                for (int axes = crossed; axes != 0; axes = (axes - 1) & crossed) {
                    const Eigen::Vector3i step(axes & 1, axes >> 1 & 1, axes >> 2);
                    guests.emplace_back((low + step.cwiseProduct(high - low)).cast<float>(), point);
                }
            }
            return guests;
        });
    for (const auto& run : runs) {
        for (const auto& [cell, point] : run) {
            entries.cells.push_back(cell);
            entries.guests.push_back(point);
        }
    }
    return entries;
}

struct Place {
    /// How far along the sweep it lies.
    float depth;
    Vec3 position;
    std::uint32_t point;

    bool operator<(const Place& other) const {
        const auto key = [](const Place& place) {
            return std::tie(place.depth, place.position[0], place.position[1], place.position[2],
                            place.point);
        };
        return key(*this) < key(other);
    }
};

/// Links the near pairs among one cell's places, which it reorders and thins out.
void sweep(std::vector<Place>& places, float distance, std::vector<Link>& links) {
    std::sort(places.begin(), places.end());
    std::size_t kept = 0;
    for (const Place& place : places) {
        if (kept > 0 && place.position == places[kept - 1].position) {
            links.push_back({places[kept - 1].point, place.point});
            continue;
        }
        for (std::size_t back = 1; back <= std::min(kept, sweep_window); ++back) {
            const Place& other = places[kept - back];
            if (place.depth - other.depth > distance) {
                break;
            }
            if ((place.position - other.position).squaredNorm() <= distance * distance) {
                links.push_back({other.point, place.point});
            }
        }
        places[kept++] = place;
    }
}

} // namespace

Partition near_weld(std::span<const Vec3> points, const Box& bounds, float distance) {
    if (!std::isnormal(distance * distance)) {
        return DisjointSets(weld(points)).finish();
    }
    // No model has rows of points that lie square to this direction.
    const Vec3 along = Vec3(1, std::numbers::sqrt2_v<float>, pi).normalized();
    const Entries entries = enter_in_cells(points, bounds, distance);
    const Groups cells(weld(entries.cells), entries.cells.size());
    const auto link_run = [&](std::size_t begin, std::size_t end) {
        std::vector<Link> links;
        std::vector<Place> places;
        for (std::size_t cell = begin; cell < end; ++cell) {
            if (cells[cell].size() < 2) {
                continue;
            }
            const Vec3& origin = points[entries.point(cells[cell].front())];
            places.clear();
            for (const std::uint32_t entry : cells[cell]) {
                const std::uint32_t point = entries.point(entry);
                places.push_back({along.dot(points[point] - origin), points[point], point});
            }
            sweep(places, distance, links);
        }
        return links;
    };
    DisjointSets sets(points.size());
    for (const std::vector<Link>& links : parallel_runs(cells.size(), light_grain, link_run)) {
        for (const auto& [a, b] : links) {
            sets.join(a, b);
        }
    }
    return std::move(sets).finish();
}

} // namespace leafwrap
