#include "leafwrap/batch/settings.hpp"

#include "leafwrap/core/glob.hpp"
#include "leafwrap/core/platform.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

/// As in .gitignore: a glob with no slash fits a name at any depth, and one that fits a folder
/// fits all below it.
bool rule_glob_matches(std::string_view glob, const std::string& path) {
    if (glob.ends_with('/')) {
        glob.remove_suffix(1);
    }
    const bool anchored = glob.find('/') != std::string_view::npos;
    if (glob.starts_with("./") || glob.starts_with('/')) {
        glob.remove_prefix(glob.find('/') + 1);
    }
    const std::string whole = (anchored ? "" : "**/") + std::string(glob);
    return path_matches(whole, path) || path_matches(whole + "/**", path);
}

const Rule* first_rule(const Config& config, const fs::path& file) {
    if (config.rules.empty()) {
        return nullptr;
    }
    const std::string path =
        utf8(absolute_path(file).lexically_proximate(absolute_path(config.path.parent_path())));
    for (const Rule& rule : config.rules) {
        if (std::any_of(rule.globs.begin(), rule.globs.end(),
                        [&](const std::string& glob) { return rule_glob_matches(glob, path); })) {
            return &rule;
        }
    }
    return nullptr;
}

const Layer& species_layer(const Config& config, const std::string& name) {
    if (const auto found = config.species.find(name); found != config.species.end()) {
        return found->second;
    }
    if (config.path.empty()) {
        fail(Error::Kind::usage, "--species {}: there is no {} above the input; give --config",
             name, config_name);
    }
    throw FileError(
        config.path, Error::Kind::usage,
        fmt::format("unknown species \"{}\"{}", name, suggest(name, config.species_names())));
}

Options options_from(const Layer& layer) {
    Options options;
    for (const OptionSpec& option : option_table()) {
        const auto setting = layer.find(option.name);
        if (setting == layer.end()) {
            continue;
        }
        try {
            for (const std::string& item : setting->second.items) {
                option.set(options, item);
            }
        } catch (const Error& error) {
            fail(Error::Kind::usage, "--{}: {}", option.name, error.what());
        }
    }
    return options;
}

void check_proxy_exists(const Settings& settings) {
    const std::string& file = settings.options.proxy_file;
    if (!file.empty() && !is_file(from_utf8(file))) {
        fail(Error::Kind::usage, "proxy ({}): \"{}\" is neither a kind of proxy nor a file{}",
             settings.given.at("proxy").origin, file,
             suggest(utf8(from_utf8(file).filename()), find_option("proxy")->choices));
    }
}

void check_proxy_export(const fs::path& path) {
    if (!path.empty() && extension_of(path) != ".glb" && extension_of(path) != ".obj") {
        throw FileError(path, Error::Kind::usage,
                        "--export-proxy writes GLB or OBJ; end the name with .glb or .obj");
    }
}

std::shared_ptr<const RawLayout> load_layout(const fs::path& path) {
    if (!is_file(path)) {
        throw FileError(path, Error::Kind::usage, "there is no such layout; check the path");
    }
    return about(path, [&] { return parse_raw_layout(as_text(platform::read_file(path))); });
}

Settings resolve(const SettingsRequest& request, const Config& config, const Rule& rule) {
    Settings settings{.action = request.action.value_or(rule.action.value_or(Action::wrap)),
                      .config = config.path,
                      .species = request.species.empty() ? rule.species : request.species,
                      .given = request.flags};
    if (rule.action == Action::skip) {
        settings.action = Action::skip;
    }
    // Inserting keeps what is there, so the strongest layer goes first.
    if (!settings.species.empty()) {
        const Layer& species = species_layer(config, settings.species);
        settings.given.insert(species.begin(), species.end());
    }
    settings.given.insert(config.defaults.begin(), config.defaults.end());
    if (settings.action == Action::outline) {
        std::erase_if(settings.given,
                      [](const auto& setting) { return !find_option(setting.first)->for_outline; });
    }
    settings.options = options_from(settings.given);
    validate(settings.options);
    check_proxy_exists(settings);
    check_proxy_export(from_utf8(settings.options.files.export_proxy));
    if (!settings.options.files.layout.empty()) {
        settings.layout = load_layout(from_utf8(settings.options.files.layout));
    }
    return settings;
}

} // namespace

Layer tuned_settings(const Settings& settings, const std::string& species) {
    Layer layer = settings.given;
    std::erase_if(layer, [&](const auto& setting) {
        const std::string& origin = setting.second.origin;
        const bool is_inherited = origin.starts_with("species") && settings.species != species;
        return !find_option(setting.first)->shapes_result ||
               !(origin == flag_origin || is_inherited);
    });
    return layer;
}

fs::path nearest_config(const fs::path& folder) {
    for (fs::path above = absolute_path(folder);; above = above.parent_path()) {
        if (const fs::path path = above / config_name; is_file(path)) {
            return folder.is_absolute() ? path : path.lexically_proximate(fs::current_path());
        }
        if (above == above.parent_path()) {
            return {};
        }
    }
}

SettingsFinder::SettingsFinder(SettingsRequest request) : request_(std::move(request)) {
    // A wrong flag or --config is an error even where there is no file to use it on.
    options_from(request_.flags);
    if (!request_.config.empty()) {
        config_for({});
    }
}

const Config& SettingsFinder::config_for(const fs::path& folder) {
    const Config*& known = by_folder_[folder];
    if (known == nullptr) {
        const fs::path path = request_.config.empty() ? nearest_config(folder) : request_.config;
        if (!configs_.contains(path)) {
            configs_.emplace(path, path.empty() || (request_.config_may_be_new && !is_file(path))
                                       ? Config{.path = path}
                                       : load_config(path));
        }
        known = &configs_.at(path);
    }
    return *known;
}

std::shared_ptr<const Settings> SettingsFinder::of(const fs::path& file) {
    const Config& config = config_for(file.parent_path());
    const Rule* rule = first_rule(config, file);
    std::shared_ptr<const Settings>& known = known_[{&config, rule}];
    if (!known) {
        known = std::make_shared<const Settings>(
            resolve(request_, config, rule != nullptr ? *rule : Rule{}));
    }
    return known;
}

} // namespace leafwrap
