#include "leafwrap/pipeline/presets.hpp"

namespace leafwrap {
namespace {

/// All presets are at full strength, so a baked file can be baked again with any other.
Recipe preset_recipe(Preset preset) {
    switch (preset) {
    case Preset::conifer:
        // Tiers shade one another from above, so the light that reaches them slants down.
        return {preset, ProxyKind::shell, {.up_bias = 0.1F}};
    case Preset::bush:
        return {preset, ProxyKind::shell, {.ground = true}};
    case Preset::grass:
        // Mostly the ground's own normal, so that tufts blend into the terrain.
        return {preset, ProxyKind::dome, {.up_bias = 0.4F, .ground = true}};
    default:
        return {Preset::tree, ProxyKind::shell, {}};
    }
}

Preset preset_of(Habit habit) {
    constexpr std::array by_habit = {Preset::tree, Preset::conifer, Preset::bush, Preset::grass};
    return by_habit.at(static_cast<std::size_t>(habit));
}

} // namespace

std::string Recipe::preset_name() const {
    return preset_words.at(static_cast<std::size_t>(preset));
}

std::string Recipe::proxy_name() const {
    return proxy == ProxyKind::own ? "own" : proxy_words.at(static_cast<std::size_t>(proxy));
}

Recipe choose_recipe(const Plant& plant, const StageOptions& options) {
    const bool guessed = options.preset == Preset::automatic;
    Recipe recipe = preset_recipe(guessed ? preset_of(plant.habit) : options.preset);
    if (options.proxy != ProxyKind::automatic) {
        recipe.proxy = options.proxy;
        // Whoever names a field gets that field, not a guess laid over it.
        recipe.lean = guessed ? Lean{} : recipe.lean;
    } else if (plant.sprawls && recipe.proxy == ProxyKind::shell) {
        recipe.proxy = ProxyKind::volume;
    }
    recipe.lean = {.hemisphere = options.hemisphere.value_or(recipe.lean.hemisphere),
                   .up_bias = options.up_bias.value_or(recipe.lean.up_bias),
                   .ground = options.ground.value_or(recipe.lean.ground)};
    return recipe;
}

} // namespace leafwrap
