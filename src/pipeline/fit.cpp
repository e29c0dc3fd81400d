#include "leafwrap/pipeline/fit.hpp"

#include "leafwrap/stages/ellipsoid.hpp"
#include "leafwrap/stages/own_proxy.hpp"
#include "leafwrap/stages/unfold.hpp"

#include <algorithm>
#include <numeric>

namespace leafwrap {
namespace {

constexpr int full_segments = 96;
constexpr UvSphere stand_in_layout = {32, 16};

/// A crown of few cards has no fine outline to follow, and a file may hold thousands of them.
int segments_for(const Crown& crown) {
    return std::clamp(4 * static_cast<int>(0.6 * std::sqrt(crown.triangle_count())), 24,
                      full_segments);
}

UvSphere layout_for(const Crown& crown, const StageOptions& options) {
    const int segments = options.segments.value_or(segments_for(crown));
    return {segments, options.rings.value_or(std::max(2, segments / 2))};
}

Ellipsoid ellipsoid_for(const FitInput& input, ProxyKind kind, const StageOptions& options) {
    const Vec3& half_size = input.crown.half_size;
    Ellipsoid ellipsoid = kind == ProxyKind::sphere ? fit_sphere(half_size)
                          : kind == ProxyKind::dome ? fit_dome(half_size)
                                                    : fit_ellipsoid(half_size);
    if (options.centre) {
        ellipsoid.centre = (input.scene_to_crown * *options.centre).cast<float>();
    }
    if (options.axes && kind != ProxyKind::sphere) {
        ellipsoid.half_axes =
            (input.scene_to_crown.linear() * *options.axes).cwiseAbs().cast<float>();
    }
    return ellipsoid;
}

Fit from_proxy(Surface proxy, const Crown& crown, const Lean& lean, const StageOptions& options) {
    if (lean.hemisphere > 0) {
        round_toward_sphere(proxy, lean.hemisphere);
    }
    if (options.noise.amount > 0) {
        add_noise(proxy, options.noise);
    }
    TransferOptions transfer = options.transfer;
    transfer.softness *= std::sqrt(static_cast<float>(full_segments) / segments_for(crown));
    return {.field = transfer_normals(proxy, crown.half_size, transfer),
            .proxy = std::move(proxy),
            .follows_proxy = true};
}

/// For a field with no proxy to move, the same two steps act on its directions.
Fit from_field(Field field, Surface stand_in, const Lean& lean, const StageOptions& options) {
    if (lean.hemisphere > 0) {
        field = [field, share = lean.hemisphere](const Vec3& point) {
            return unit_or((1 - share) * field(point) + share * unit_or(point, up()), up());
        };
    }
    if (options.noise.amount > 0) {
        field = [field, noise = options.noise](const Vec3& point) {
            return noisy_normal(point, field(point), noise);
        };
    }
    std::transform(stand_in.positions.begin(), stand_in.positions.end(), stand_in.normals.begin(),
                   field);
    return {.field = std::move(field), .proxy = std::move(stand_in)};
}

Fit from_ellipsoid(const FitInput& input, const Recipe& recipe, const StageOptions& options) {
    const Ellipsoid ellipsoid = ellipsoid_for(input, recipe.proxy, options);
    return from_field([ellipsoid](const Vec3& point) { return ellipsoid.normal(point); },
                      make_surface(ellipsoid, stand_in_layout), recipe.lean, options);
}

Fit from_shell(const FitInput& input, const Recipe& recipe, const StageOptions& options) {
    const UvSphere layout = layout_for(input.crown, options);
    Snapped snapped = ray_snap(sphere_shell(input.crown, options.shell), layout, options.misses);
    if (snapped.all_missed()) {
        Fit fitted = from_ellipsoid(input, recipe, options);
        fitted.missed_rays.resize(fitted.proxy.positions.size());
        std::iota(fitted.missed_rays.begin(), fitted.missed_rays.end(), 0U);
        return fitted;
    }
    const std::vector<Vec3> on_rays = snapped.proxy.positions;
    taubin_smooth(snapped.proxy, options.taubin);
    unfold(snapped.proxy, on_rays);
    Fit fitted = from_proxy(std::move(snapped.proxy), input.crown, recipe.lean, options);
    fitted.missed_rays = std::move(snapped.missed);
    return fitted;
}

Fit before_lean(const FitInput& input, const Recipe& recipe, const StageOptions& options) {
    switch (recipe.proxy) {
    case ProxyKind::shell:
        return from_shell(input, recipe, options);
    case ProxyKind::own:
        return from_proxy(own_proxy(*input.own_proxy, input.scene_to_crown), input.crown,
                          recipe.lean, options);
    case ProxyKind::volume:
        return from_field(
            volume_field(input.crown, options.volume),
            ray_snap(sphere_shell(input.crown, options.shell), stand_in_layout, Misses::fill).proxy,
            recipe.lean, options);
    default:
        return from_ellipsoid(input, recipe, options);
    }
}

} // namespace

Fit fit(const FitInput& input, const Recipe& recipe, const StageOptions& options) {
    Fit fitted = before_lean(input, recipe, options);
    if (recipe.lean.any()) {
        fitted.field = [field = fitted.field, lean = recipe.lean](const Vec3& point) {
            return lean_up(field(point), lean);
        };
    }
    return fitted;
}

} // namespace leafwrap
