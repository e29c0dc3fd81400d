#pragma once

#include "leafwrap/pipeline/stage_options.hpp"
#include "leafwrap/plants/survey.hpp"
#include "leafwrap/stages/hemisphere.hpp"

namespace leafwrap {

/// What the options leave open, decided for one plant. Nothing in it is automatic.
struct Recipe {
    Preset preset = Preset::tree;
    ProxyKind proxy = ProxyKind::shell;
    Lean lean;

    std::string preset_name() const;
    std::string proxy_name() const;
};

Recipe choose_recipe(const Plant& plant, const StageOptions& options);

} // namespace leafwrap
