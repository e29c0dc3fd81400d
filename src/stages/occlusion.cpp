// Rays leave from probes: one vertex of the occluders in each cell of a grid. What they find is
// blurred onto a lattice, and points read it from there. So the rays do not grow in number
// with the mesh, a card is never seen from just beneath itself, and every LOD reads one function.

#include "leafwrap/stages/occlusion.hpp"

#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/lattice.hpp"
#include "leafwrap/geometry/rays.hpp"
#include "leafwrap/geometry/spiral.hpp"

namespace leafwrap {
namespace {

/// In crown diagonals. Fine enough to darken the crease between two lobes, yet the blur averages
/// dozens of probes, which hides their noise.
constexpr float cell_size = 1.0F / 48;
/// Cells on each side of the centre that may hold a probe: any crown, but not all of a tall trunk.
constexpr int probe_reach = 26;
/// In crown diagonals. Rays ignore what is nearer: the card that they leave, even a bent one.
constexpr float own_card_reach = 0.01F;
/// A point whose probes weigh less than this sends rays of its own. One probe alone gives its own
/// place a weight of 0.03 or more.
constexpr float trusted_weight = 0.001F;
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

std::vector<Body> to_bodies(std::span<const Occluder> occluders) {
    Painter painter;
    std::vector<Body> bodies;
    for (const Occluder& occluder : occluders) {
        const Scene& scene = occluder.source->scene;
        const Part& part = scene.parts[occluder.part];
        Body body{.mesh = scene.meshes[part.mesh], .place = occluder.to_crown};
        for (const std::size_t material : part.materials) {
            body.skins.push_back(
                {painter.cutout(*occluder.source, body.mesh, scene.materials[material])});
        }
        bodies.push_back(std::move(body));
    }
    return bodies;
}

std::vector<Vec3> choose_probes(const std::vector<Body>& bodies) {
    constexpr int side = 2 * probe_reach;
    std::vector<Vec3> probes;
    std::vector<bool> taken(side * side * side);
    for (const Body& body : bodies) {
        for (const Vec3& position : body.mesh.positions) {
            const Vec3 place = (body.place * position.cast<double>()).cast<float>();
            const Eigen::Array3f cells = place.array() / cell_size + probe_reach;
            if ((cells >= 0).all() && (cells < side).all()) {
                const int cell =
                    cells.cast<int>().matrix().dot(Eigen::Vector3i(1, side, side * side));
                if (!taken[cell]) {
                    taken[cell] = true;
                    probes.push_back(place);
                }
            }
        }
    }
    return probes;
}

/// Holds a weighted sum of the probes' openness, and then the sum of the weights.
Lattice gather(const std::vector<Vec3>& probes, const Feelers& feelers) {
    Buffer<float> openness(probes.size());
    parallel_each(probes.size(), 64, [&](std::size_t probe) {
        openness[probe] = feelers.openness(probes[probe], golden_angle * probe);
    });
    Vec3 half_size = Vec3::Zero();
    for (const Vec3& probe : probes) {
        half_size = half_size.cwiseMax(probe.cwiseAbs());
    }
    // One more cell leaves the rim empty, so that points beyond it find no weight.
    Lattice sums = Lattice::covering(half_size + Vec3::Constant(cell_size), cell_size);
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
        sums.add(probes[probe], {openness[probe], 1, 0, 0});
    }
    return sums.smoothed();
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
    const Lattice sums = gather(choose_probes(tracer.bodies()), feelers);
    parallel_each(points.size(), 1024, [&](std::size_t point) {
        Vec2 sum = sums.at(points[point]).head<2>();
        if (const float lacking = trusted_weight - sum.y(); lacking > 0) {
            sum += lacking * Vec2(feelers.openness(points[point], 0), 1);
        }
        light[point] = to_light(sum.x() / sum.y(), options.strength);
    });
    return light;
}

} // namespace leafwrap
