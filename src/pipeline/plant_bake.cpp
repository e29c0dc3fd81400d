#include "plant_bake.hpp"

#include "fingerprints.hpp"
#include "leafwrap/core/error.hpp"
#include "leafwrap/core/parallel.hpp"
#include "leafwrap/pipeline/fit.hpp"
#include "leafwrap/stages/measures.hpp"
#include "leafwrap/stages/proxy_checks.hpp"

namespace leafwrap::pipeline {
namespace {

/// A field costs some tens of nanoseconds at each vertex.
constexpr std::size_t field_grain = 2048;

bool is_stale(const Share& share) {
    return share.canvas->file->result.state == FileResult::State::baked;
}

/// The parts that shade a plant, each once.
std::set<std::pair<std::size_t, std::size_t>> shading_parts(const Plant& plant) {
    std::set<std::pair<std::size_t, std::size_t>> parts;
    for (const auto* members : {&plant.foliage, &plant.wood}) {
        for (const Member& member : *members) {
            if (member.lod == plant.reference_lod) {
                parts.emplace(member.source, member.part);
            }
        }
    }
    return parts;
}

std::uint64_t hash_part(const Scene& scene, const Part& part) {
    const Mesh& mesh = scene.meshes[part.mesh];
    return hash_placed(hash_shape(mesh.positions, mesh.triangles), part.to_scene);
}

std::uint64_t hash_shade(const Plant& plant, std::span<const Source> sources) {
    std::uint64_t sum = 0;
    std::set<std::pair<std::size_t, std::size_t>> images;
    for (const auto& [source, part] : shading_parts(plant)) {
        const Scene& scene = sources[source].scene;
        sum += hash_part(scene, scene.parts[part]);
        for (const std::size_t index : scene.parts[part].materials) {
            const Material& material = scene.materials[index];
            if (const auto image =
                    material.opacity_image ? material.opacity_image : material.color_image) {
                images.emplace(source, *image);
            }
        }
    }
    for (const auto& [source, image] : images) {
        if (const auto texture = sources[source].texture(image)) {
            sum += Digest().add(texture->pixels).value();
        }
    }
    return sum;
}

/// The mask's value at each vertex. Empty with no mask.
Array<Vec4> mask_colors(const Share& share, const StageOptions& options) {
    const Draft& draft = *share.canvas->draft;
    if (options.mask.empty()) {
        return {};
    }
    if (static_cast<std::size_t>(options.mask_set) >= draft.mesh.color_sets.size()) {
        fail(Error::Kind::refused, "{} has no colour set {} for --mask; paint one, or drop --mask",
             describe(*share.canvas->file, draft), options.mask_set);
    }
    return draft.mesh.color_sets[options.mask_set].values();
}

void paint_directions(const Share& share, const Field& field, const StageOptions& options) {
    const Draft& draft = *share.canvas->draft;
    Buffer<Vec3>& directions = share.canvas->directions;
    if (!is_stale(share) && !draft.past.wrapped.empty()) {
        const Array<Vec3> baked = draft.mesh.normals.values();
        parallel_each(share.vertex_count(), light_grain,
                      [&](std::size_t i) { directions[share.vertex(i)] = baked[share.vertex(i)]; });
        return;
    }
    const Array<Vec4> mask = mask_colors(share, options);
    const int lane = mask.empty() ? 0 : Target{0, options.mask}.lane(0);
    const Array<Vec3> originals =
        options.strength.is_full() && mask.empty() ? Array<Vec3>() : draft.mesh.normals.values();
    const Foliage& foliage = share.foliage;
    const Placement placement = foliage.placement;
    // Three short loops run much faster than one whose steps each wait for the last.
    parallel_for(share.vertex_count(), field_grain, [&](std::size_t begin, std::size_t end) {
        Buffer<Vec3> run(end - begin);
        for (std::size_t i = begin; i < end; ++i) {
            run[i - begin] = placement.point_to_crown(foliage.positions[share.vertex(i)]);
        }
        std::transform(run.begin(), run.end(), run.begin(), std::cref(field));
        for (std::size_t i = begin; i < end; ++i) {
            const std::size_t vertex = share.vertex(i);
            Vec3 direction = run[i - begin];
            if (!originals.empty()) {
                const float painted = mask.empty() ? 1 : mask[vertex][lane];
                direction = turn_toward(
                    unit_or(placement.normal_to_crown(originals[vertex]), direction), direction,
                    options.strength, painted > 0 ? std::min(painted, 1.0F) : 0);
            }
            directions[vertex] = unit_or(placement.normal_to_object(direction), up());
        }
    });
}

void paint_light(const Plant& plant, std::span<const Share> shares, const PlantContext& context) {
    std::vector<Occluder> occluders;
    for (const auto& [source, part] : shading_parts(plant)) {
        const Source& file = context.sources[source];
        occluders.push_back(
            {&file, part, crown_space(plant.bounds) * file.scene.parts[part].to_scene});
    }
    Buffer<Vec3> points;
    for (const Share& share : shares) {
        for (std::size_t i = 0; i < share.vertex_count(); ++i) {
            points.push_back(
                share.foliage.placement.point_to_crown(share.foliage.positions[share.vertex(i)]));
        }
    }
    OcclusionOptions options = context.options.occlusion;
    if (options.sun) {
        options.sun = context.upright.linear().cast<float>() * *options.sun;
    }
    const Buffer<float> light = occlusion(occluders, points, options);
    auto next = light.begin();
    for (const Share& share : shares) {
        for (std::size_t i = 0; i < share.vertex_count(); ++i) {
            share.canvas->light[share.vertex(i)] = *next++;
        }
    }
}

ProxyReport report_proxy(const Fit& fitted, const Recipe& recipe, const Transform& scene_to_crown) {
    const auto shape = recipe.proxy == ProxyKind::own ? ProxyShape::any : ProxyShape::moved_sphere;
    ProxyFaults faults = fitted.follows_proxy ? check_proxy(fitted.proxy, shape) : ProxyFaults{};
    ProxyReport report{fitted.proxy, fitted.missed_rays, std::move(faults.degenerate),
                       std::move(faults.flipped), std::move(faults.self_intersecting)};
    const Transform to_scene = scene_to_crown.inverse();
    for (Vec3& position : report.surface.positions) {
        position = (to_scene * position.cast<double>()).cast<float>();
    }
    for (Vec3& normal : report.surface.normals) {
        normal = (to_scene.linear() * lean_up(normal, recipe.lean).cast<double>())
                     .normalized()
                     .cast<float>();
    }
    return report;
}

void measure(const Plant& plant, std::span<const Share> shares, PlantReport& report) {
    std::vector<BakedFoliage> reference;
    std::vector<BakedFoliage> others;
    std::map<int, std::size_t> triangles;
    for (const Share& share : shares) {
        (share.member->lod == plant.reference_lod ? reference : others)
            .push_back({share.foliage, {nullptr, share.canvas->directions}});
        triangles[share.member->lod] += share.foliage.triangles.size();
    }
    for (const auto& level : triangles) {
        report.lod_triangles.push_back(level.second);
    }
    report.seam = seam_angle(reference);
    report.lod_angle = lod_angle(reference, others);
}

} // namespace

std::uint64_t reference_hash(const Plant& plant, std::span<const Share> shares,
                             const PlantContext& context) {
    std::uint64_t sum = 0;
    for (const Share& share : shares) {
        sum += share.member->lod == plant.reference_lod ? share.placed_shape : 0;
    }
    const Recipe recipe = choose_recipe(plant, context.options);
    if (recipe.proxy == ProxyKind::own) {
        const Scene& proxy = *context.asset.own_proxy;
        for (const Part& part : proxy.parts) {
            sum += Digest()
                       .add(hash_part(proxy, part))
                       .add(normals_digest(proxy.meshes[part.mesh]))
                       .value();
        }
    }
    if (!context.options.occlusion_lanes.empty()) {
        sum += hash_shade(plant, context.sources);
    }
    return Digest().add(sum).add(recipe.preset_name()).add(recipe.proxy_name()).value();
}

PlantReport bake_plant(const Plant& plant, std::span<const Share> shares,
                       const PlantContext& context) {
    const Transform to_crown = crown_space(plant.bounds);
    FitInput input{
        .crown = {.half_size = (to_crown.linear() * plant.bounds.sizes() / 2).cast<float>()},
        .scene_to_crown = to_crown * context.upright,
        .own_proxy = context.asset.own_proxy ? &*context.asset.own_proxy : nullptr};
    for (const Share& share : shares) {
        if (share.member->lod == plant.reference_lod) {
            input.crown.foliage.push_back(share.foliage);
        }
    }
    const Recipe recipe = choose_recipe(plant, context.options);
    const Fit fitted = fit(input, recipe, context.options);

    PlantReport report{plant.name, recipe.preset_name(), recipe.proxy_name()};
    parallel_invoke({
        [&] {
            parallel_each(shares.size(), 1, [&](std::size_t share) {
                paint_directions(shares[share], fitted.field, context.options);
            });
            measure(plant, shares, report);
        },
        [&] { report.proxy = report_proxy(fitted, recipe, input.scene_to_crown); },
    });
    if (!context.options.occlusion_lanes.empty() &&
        std::any_of(shares.begin(), shares.end(), is_stale)) {
        paint_light(plant, shares, context);
    }
    return report;
}

} // namespace leafwrap::pipeline
