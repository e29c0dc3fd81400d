// Rays leave from probes: one vertex of the occluders in each cell of a grid. What they find is
// blurred onto the grid's nodes, and points read it from there. So the rays do not grow in number
// with the mesh, a card is never seen from just beneath itself, and every LOD reads one function.

#include "leafwrap/stages/occlusion.hpp"

#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/rays.hpp"
#include "leafwrap/geometry/spiral.hpp"

namespace leafwrap {
namespace {

using Node = Eigen::Array3i;

/// In crown diagonals. Fine enough to darken the crease between two lobes.
constexpr float cell_size = 1.0F / 40;
/// Along each axis: any crown, and a margin for LODs that reach beyond it.
constexpr int grid_nodes = 49;
/// In cells. A node then averages a dozen probes or more, which hides their noise.
constexpr int blur_radius = 2;
/// In crown diagonals. Rays ignore what is nearer: the card that they leave, even a bent one.
constexpr float own_card_reach = 0.01F;
/// A point whose probes weigh less than this sends rays of its own. One probe alone gives its own
/// place a weight above 0.6.
constexpr float trusted_weight = 0.02F;
/// What is left in full shade. Leaves pass light on, so a crown is never black inside.
constexpr float deepest_shade = 0.25F;

/// Traces the share of the sky, or of the sun's disc, that can be seen from a place.
class Feelers {
public:
    Feelers(const RayTracer& tracer, const OcclusionOptions& options) : tracer_(tracer) {
        const float lowest = options.sun ? std::cos(radians(options.sun_spread)) : 0;
        for (int ray = 0; ray < options.rays; ++ray) {
            const float height = std::lerp(1.0F, lowest, (ray + 0.5F) / options.rays);
            directions_.push_back(on_sphere(height, golden_angle * ray));
        }
        const Vec3 axis = unit_or(options.sun.value_or(up()), up());
        const Vec3 side = axis.unitOrthogonal();
        aim_ << side, axis, side.cross(axis);
    }

    /// `turn` spins the rays about their axis, so that neighbours err in different ways.
    float openness(const Vec3& place, float turn) const {
        const Eigen::Matrix3f frame = aim_ * Eigen::AngleAxisf(turn, up());
        const auto open = std::ranges::count_if(directions_, [&](const Vec3& direction) {
            return !tracer_.is_blocked({place, frame * direction, own_card_reach});
        });
        return static_cast<float>(open) / directions_.size();
    }

private:
    const RayTracer& tracer_;
    std::vector<Vec3> directions_;
    Eigen::Matrix3f aim_;
};

/// A place in cells from the grid's first node, or nothing if it is outside.
std::optional<Vec3> to_grid(const Vec3& place) {
    const Eigen::Array3f cells = place.array() / cell_size + (grid_nodes - 1) / 2.0F;
    const bool inside = (cells >= 0).all() && (cells < grid_nodes - 1).all();
    return inside ? std::optional<Vec3>(cells) : std::nullopt;
}

std::size_t index_of(const Node& node) {
    return (node.z() * grid_nodes + node.y()) * grid_nodes + node.x();
}

/// A weighted sum of openness, and the sum of the weights.
class Cache {
public:
    void add(const Vec3& cells, float openness) {
        const Node cell = cells.array().cast<int>();
        const Node low = (cell - blur_radius + 1).max(0);
        const Node high = (cell + blur_radius).min(grid_nodes - 1);
        for (int z = low.z(); z <= high.z(); ++z) {
            for (int y = low.y(); y <= high.y(); ++y) {
                for (int x = low.x(); x <= high.x(); ++x) {
                    const float away = ((Vec3(x, y, z) - cells) / blur_radius).squaredNorm();
                    const float near = std::max(0.0F, 1 - away);
                    sums_[index_of({x, y, z})] += near * near * Vec2(openness, 1);
                }
            }
        }
    }

    Vec2 at(const Vec3& cells) const {
        const Node cell = cells.array().cast<int>();
        const Eigen::Array3f within = cells.array() - cell.cast<float>();
        Vec2 sum = Vec2::Zero();
        for (int corner = 0; corner < 8; ++corner) {
            const Node step(corner & 1, (corner >> 1) & 1, corner >> 2);
            sum += (step == 1).select(within, 1 - within).prod() * sums_[index_of(cell + step)];
        }
        return sum;
    }

private:
    std::vector<Vec2> sums_ = std::vector<Vec2>(grid_nodes * grid_nodes * grid_nodes, Vec2::Zero());
};

std::vector<Body> to_bodies(std::span<const Occluder> occluders) {
    std::vector<Body> bodies;
    for (const Occluder& occluder : occluders) {
        const Scene& scene = occluder.source->scene;
        const Part& part = scene.parts[occluder.part];
        Body body{.mesh = scene.meshes[part.mesh], .place = occluder.to_crown};
        for (const std::size_t material : part.materials) {
            body.skins.push_back({Paint(*occluder.source, body.mesh, scene.materials[material])});
        }
        bodies.push_back(std::move(body));
    }
    return bodies;
}

Cache fill_cache(const std::vector<Body>& bodies, const Feelers& feelers) {
    struct Probe {
        Vec3 place;
        Vec3 cells;
        float openness = 0;
    };
    std::vector<Probe> probes;
    std::vector<bool> taken(grid_nodes * grid_nodes * grid_nodes);
    for (const Body& body : bodies) {
        for (const Vec3& position : body.mesh.positions) {
            const Vec3 place = (body.place * position.cast<double>()).cast<float>();
            if (const std::optional<Vec3> cells = to_grid(place)) {
                const std::size_t cell = index_of(cells->array().cast<int>());
                if (!taken[cell]) {
                    taken[cell] = true;
                    probes.push_back({place, *cells});
                }
            }
        }
    }
    parallel_each(probes.size(), 64, [&](std::size_t probe) {
        probes[probe].openness = feelers.openness(probes[probe].place, golden_angle * probe);
    });
    Cache cache;
    for (const Probe& probe : probes) {
        cache.add(probe.cells, probe.openness);
    }
    return cache;
}

/// The side of a crown sees only half the sky, yet should look lit, so the curve is flat at the
/// top.
float to_light(float openness, float strength) {
    const float closed = std::clamp(1 - openness, 0.0F, 1.0F);
    return 1 - strength * (1 - deepest_shade) * closed * closed;
}

} // namespace

Buffer<float> occlusion(std::span<const Occluder> occluders, std::span<const Vec3> points,
                        const OcclusionOptions& options) {
    assert(options.rays > 0);
    Buffer<float> light(points.size(), 1.0F);
    if (options.strength == 0 || points.empty()) {
        return light;
    }
    const RayTracer tracer(to_bodies(occluders));
    const Feelers feelers(tracer, options);
    const Cache cache = fill_cache(tracer.bodies(), feelers);
    parallel_each(points.size(), 1024, [&](std::size_t point) {
        const std::optional<Vec3> cells = to_grid(points[point]);
        Vec2 sum = cells ? cache.at(*cells) : Vec2::Zero();
        if (const float lacking = trusted_weight - sum.y(); lacking > 0) {
            sum += lacking * Vec2(feelers.openness(points[point], 0), 1);
        }
        light[point] = to_light(sum.x() / sum.y(), options.strength);
    });
    return light;
}

} // namespace leafwrap
