#pragma once

#include "leafwrap/assets/paths.hpp"
#include "leafwrap/pipeline/option_table.hpp"

#include <map>

/// leafwrap.toml; see docs/configuration.md.
namespace leafwrap {

constexpr std::string_view config_name = "leafwrap.toml";

enum class Action : std::uint8_t { wrap, outline, skip };
const std::vector<std::string>& action_names();
std::optional<Action> parse_action(std::string_view name);

/// One option as it was given: a single item, unless the option takes a list.
struct Setting {
    std::vector<std::string> items;
    /// For people: flag_origin, or the table and the line.
    std::string origin;
};
constexpr std::string_view flag_origin = "flag";

/// Settings by the name of their option. Paths are relative to the current folder.
using Layer = std::map<std::string, Setting>;

struct Rule {
    /// Over paths from the configuration's folder.
    std::vector<std::string> globs;
    std::string species;
    std::optional<Action> action;
};

struct Config {
    fs::path path;
    Layer defaults;
    std::map<std::string, Layer> species;
    std::vector<Rule> rules;

    std::vector<std::string> species_names() const;
};

/// Checks every key and value. Throws a usage FileError that gives the line.
Config parse_config(std::string_view text, const fs::path& path);
Config load_config(const fs::path& path);

/// Null if there is no such option.
const OptionSpec* find_option(std::string_view name);

/// Whether this item of an option names a file, rather than being one of the option's words.
bool is_path_item(const OptionSpec& option, std::string_view item);

/// Adds a species to a configuration file, or makes the file. The settings join those that the
/// species has, and all other lines stay as they are. Throws a FileError.
void save_species(const fs::path& path, const std::string& species, const Layer& settings);

/// "; did you mean X?" for the nearest of `names`, or a list of them if none is near.
std::string suggest(std::string_view wrong, const std::vector<std::string>& names);

} // namespace leafwrap
