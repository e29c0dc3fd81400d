#pragma once

#include "leafwrap/batch/config.hpp"
#include "leafwrap/formats/raw/raw.hpp"

namespace leafwrap {

/// What the command line says about settings.
struct SettingsRequest {
    Layer flags;
    /// Empty: the nearest leafwrap.toml above each file.
    fs::path config;
    bool config_may_be_new = false;
    /// These two beat the rules, except that a rule's "skip" always holds.
    std::string species;
    std::optional<Action> action;
};

/// All that is in force for one file.
struct Settings {
    Action action = Action::wrap;
    /// Empty where there is none.
    fs::path config;
    std::string species;
    /// What was set, and where. Flags beat the species, which beats the defaults.
    Layer given;
    Options options;
    std::shared_ptr<const RawLayout> layout;

    Operation operation() const {
        return action == Action::outline ? Operation::outline : Operation::wrap;
    }
};

/// What a species of this name needs so that it gives the same result as these settings: the flags
/// that shape it, and the keys of another species that they were tuned from.
Layer tuned_settings(const Settings& settings, const std::string& species);

/// The nearest leafwrap.toml in a folder or above it. Empty if there is none.
fs::path nearest_config(const fs::path& folder);

/// Finds files' settings. Each configuration is read once, and files that are alike share a result.
class SettingsFinder {
public:
    explicit SettingsFinder(SettingsRequest request);

    /// Throws a usage Error.
    std::shared_ptr<const Settings> of(const fs::path& file);

private:
    const Config& config_for(const fs::path& folder);

    SettingsRequest request_;
    std::map<fs::path, const Config*> by_folder_;
    std::map<fs::path, Config> configs_;
    std::map<std::pair<const Config*, const Rule*>, std::shared_ptr<const Settings>> known_;
};

} // namespace leafwrap
