#include "leafwrap/geometry/closest_point.hpp"

#include <nanoflann.hpp>

#include <algorithm>

namespace leafwrap {
namespace {

/// These keep a search's bound on the safe side of float rounding.
constexpr float rounding_margin = 1.0001F;
constexpr float rounding_slack = 1e-6F;

struct Cloud {
    std::vector<Vec3> points;

    std::size_t kdtree_get_point_count() const { return points.size(); }
    float kdtree_get_pt(std::size_t point, std::size_t axis) const { return points[point][axis]; }
    template <class Bounds>
    bool kdtree_get_bbox(Bounds& /*unknown*/) const {
        return false;
    }
};

using Tree =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 3>;

/// A nanoflann result set. `visit(index, squared distance)` gives the squared distance beyond
/// which no further point can matter.
template <class Visit>
struct Shrinking {
    using DistanceType = float;
    using IndexType = std::uint32_t;

    const Visit& visit;
    float bound = std::numeric_limits<float>::max();

    bool addPoint(float distance_squared, std::uint32_t index) {
        if (distance_squared < bound) {
            bound = visit(index, distance_squared) * rounding_margin +
                    std::numeric_limits<float>::min();
        }
        return true;
    }
    float worstDist() const { return bound; }
    bool full() const { return true; }
    void sort() {}
};

template <class Visit>
void search(const Tree& tree, const Vec3& point, const Visit& visit) {
    Shrinking<Visit> results{visit};
    tree.findNeighbors(results, point.data(), {});
}

/// The lowest index on a tie.
std::uint32_t nearest(const Tree& tree, const Vec3& point) {
    std::pair<float, std::uint32_t> best(std::numeric_limits<float>::max(), 0);
    search(tree, point, [&](std::uint32_t index, float distance) {
        best = std::min(best, std::pair(distance, index));
        return best.first;
    });
    return best.second;
}

/// The triangles in small patches: none reaches further than `radius` from its centre.
struct Patches {
    Cloud centres;
    std::vector<Disc> discs;
    std::vector<std::uint32_t> triangles;
    float radius = 0;

    explicit Patches(const Surface& surface) {
        constexpr float patches_across = 64;
        const float size =
            patch_size(surface, bounds_of(surface).diagonal().norm() / patches_across);
        for (std::uint32_t triangle = 0; triangle < surface.triangles.size(); ++triangle) {
            const auto add = [&](const Corners& patch, float /*share*/) {
                centres.points.push_back(discs.emplace_back(patch).centre);
                triangles.push_back(triangle);
                radius = std::max(radius, discs.back().radius);
            };
            for_each_patch(corners_of(surface.positions, surface.triangles[triangle]), size, add);
        }
    }
};

} // namespace

Disc::Disc(const Corners& corners)
    : centre(centroid(corners)), normal(unit_or(area_vector(corners), Vec3::Zero())) {
    radius = std::sqrt(
        std::max({(corners[0] - centre).squaredNorm(), (corners[1] - centre).squaredNorm(),
                  (corners[2] - centre).squaredNorm()}));
}

Vec3 closest_weights(const Corners& corners, const Vec3& point) {
    // Inside the triangle's prism, each weight is the signed area opposite its corner.
    const Vec3 normal = area_vector(corners);
    const Corners to = {corners[0] - point, corners[1] - point, corners[2] - point};
    const Vec3 areas(to[1].cross(corners[2] - corners[1]).dot(normal),
                     to[2].cross(corners[0] - corners[2]).dot(normal),
                     to[0].cross(corners[1] - corners[0]).dot(normal));
    if (areas.minCoeff() >= 0 && std::isnormal(areas.sum())) {
        return areas / areas.sum();
    }

    Vec3 best = Vec3::UnitX();
    float best_distance = std::numeric_limits<float>::infinity();
    for (int from = 0; from < 3; ++from) {
        const int next = (from + 1) % 3;
        const Vec3 edge = corners[next] - corners[from];
        const float length = edge.squaredNorm();
        const float along = length > 0 ? std::clamp(-to[from].dot(edge) / length, 0.0F, 1.0F) : 0;
        const float distance = (to[from] + along * edge).squaredNorm();
        if (distance < best_distance) {
            best_distance = distance;
            best = (1 - along) * Vec3::Unit(from) + along * Vec3::Unit(next);
        }
    }
    return best;
}

void SurfacePoint::improve(const Surface& surface, std::uint32_t candidate, const Vec3& point) {
    const Corners corners = corners_of(surface.positions, surface.triangles[candidate]);
    const Vec3 at = closest_weights(corners, point);
    const float distance =
        (at[0] * corners[0] + at[1] * corners[1] + at[2] * corners[2] - point).squaredNorm();
    if (std::pair(distance, candidate) < std::pair(distance_squared, triangle)) {
        *this = {candidate, at, distance};
    }
}

struct SurfaceIndex::Trees {
    explicit Trees(const Surface& of) : surface(&of), patches(of), vertices{of.positions} {}

    const Surface* surface;
    Patches patches;
    Cloud vertices;
    Tree patch_tree{3, patches.centres};
    Tree vertex_tree{3, vertices};
};

SurfaceIndex::SurfaceIndex(const Surface& surface) : trees_(std::make_unique<Trees>(surface)) {}

SurfaceIndex::~SurfaceIndex() = default;

SurfacePoint SurfaceIndex::closest_point(const Vec3& point) const {
    const Patches& patches = trees_->patches;
    SurfacePoint best;
    float reach = std::numeric_limits<float>::infinity();
    const auto try_patch = [&](std::uint32_t patch) {
        best.improve(*trees_->surface, patches.triangles[patch], point);
        reach = std::sqrt(best.distance_squared) * rounding_margin + rounding_slack;
    };
    // The nearest patch rules out most others before their turn comes.
    try_patch(nearest(trees_->patch_tree, point));
    search(trees_->patch_tree, point, [&](std::uint32_t patch, float /*distance*/) {
        if (patches.discs[patch].may_reach(point, reach)) {
            try_patch(patch);
        }
        return (reach + patches.radius) * (reach + patches.radius);
    });
    return best;
}

std::uint32_t SurfaceIndex::nearest_vertex(const Vec3& point) const {
    return nearest(trees_->vertex_tree, point);
}

} // namespace leafwrap
