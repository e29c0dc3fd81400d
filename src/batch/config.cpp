#include "leafwrap/batch/config.hpp"

#include "leafwrap/assets/staging.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace leafwrap {
namespace {

toml::table parse_toml(std::string_view text, const fs::path& path) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw FileError(path, Error::Kind::usage,
                        fmt::format("line {}: {}; correct it, and save the file as UTF-8 TOML",
                                    error.source().begin.line, error.description()));
    }
}

class ConfigReader {
public:
    explicit ConfigReader(const fs::path& path) { config_.path = path; }

    Config read(const toml::table& root) {
        for (const auto& [key, node] : root) {
            if (key == "defaults") {
                config_.defaults = read_layer(table_of(node, "[defaults]"), "defaults");
            } else if (key == "species") {
                for (const auto& [name, species] : table_of(node, "[species.NAME]")) {
                    const std::string text(name.str());
                    config_.species[text] =
                        read_layer(table_of(species, "[species.NAME]"), "species " + text);
                }
            } else if (find_option(key.str()) != nullptr) {
                reject(node,
                       fmt::format("\"{}\" is in no table; put it under [defaults]", key.str()));
            } else if (key != "rules") {
                reject_key(key, node.is_value()
                                    ? option_names()
                                    : std::vector<std::string>{"defaults", "species", "rules"});
            }
        }
        if (const toml::node* rules = root.get("rules")) {
            if (!rules->is_array()) {
                reject(*rules, "rules are a list; start each with [[rules]]");
            }
            for (const toml::node& rule : *rules->as_array()) {
                config_.rules.push_back(read_rule(table_of(rule, "[[rules]]")));
            }
        }
        return config_;
    }

private:
    template <class Located>
    [[noreturn]] void reject(const Located& where, const std::string& message) const {
        throw FileError(config_.path, Error::Kind::usage,
                        fmt::format("line {}: {}", where.source().begin.line, message));
    }

    [[noreturn]] void reject_key(const toml::key& key,
                                 const std::vector<std::string>& names) const {
        reject(key, fmt::format("unknown key \"{}\"{}", key.str(), suggest(key.str(), names)));
    }

    static std::vector<std::string> option_names() {
        std::vector<std::string> names;
        for (const OptionSpec& option : option_table()) {
            names.push_back(option.name);
        }
        return names;
    }

    const toml::table& table_of(const toml::node& node, std::string_view heading) const {
        if (!node.is_table()) {
            reject(node, fmt::format("a table is needed here; write {}", heading));
        }
        return *node.as_table();
    }

    /// A value as it would be typed after a flag.
    std::string text_of(const toml::node& node) const {
        if (const auto* text = node.as_string()) {
            return text->get();
        }
        if (const auto* toggle = node.as_boolean()) {
            return fmt::to_string(toggle->get());
        }
        if (const auto* whole = node.as_integer()) {
            return fmt::to_string(whole->get());
        }
        if (const auto* number = node.as_floating_point()) {
            return fmt::to_string(number->get());
        }
        reject(node, "this is no text, number or boolean; write it as you would after the flag");
    }

    std::vector<std::string> items_of(const toml::node& node) const {
        if (!node.is_array()) {
            return {text_of(node)};
        }
        std::vector<std::string> items;
        for (const toml::node& item : *node.as_array()) {
            items.push_back(text_of(item));
        }
        return items;
    }

    void check_item(const OptionSpec& option, const toml::node& node, std::string& item) const {
        const std::string written = item;
        if (is_path_item(option, item)) {
            std::replace(item.begin(), item.end(), '\\', '/');
            item = utf8(config_.path.parent_path() / from_utf8(item));
        }
        try {
            Options scratch;
            option.set(scratch, item);
        } catch (const Error& error) {
            const std::string hint = option.choices.empty() ? "" : suggest(written, option.choices);
            reject(node, fmt::format("{}: {}{}", option.name, error.what(),
                                     hint.ends_with('?') ? hint : ""));
        }
    }

    Layer read_layer(const toml::table& table, const std::string& title) const {
        Layer layer;
        for (const auto& [key, node] : table) {
            const OptionSpec* option = find_option(key.str());
            if (option == nullptr) {
                reject_key(key, option_names());
            }
            if (option->name == "export-proxy") {
                // A configuration comes with the assets, so it must not choose files to replace.
                reject(key, "export-proxy names a file to write; give it as a flag");
            }
            std::vector<std::string> items = items_of(node);
            if (option->kind != OptionSpec::Kind::list) {
                // A direction or a size may be written as an array.
                items = {fmt::to_string(fmt::join(items, ","))};
            }
            for (std::string& item : items) {
                check_item(*option, node, item);
            }
            layer[option->name] = {items, fmt::format("{}, {} line {}", title, utf8(config_.path),
                                                      key.source().begin.line)};
        }
        return layer;
    }

    Rule read_rule(const toml::table& table) const {
        Rule rule;
        for (const auto& [key, node] : table) {
            if (key == "match") {
                rule.globs = items_of(node);
            } else if (key == "species") {
                rule.species = text_of(node);
                check_species(rule.species, node);
            } else if (key == "action") {
                rule.action = parse_action(text_of(node));
                if (!rule.action) {
                    reject(node, fmt::format("unknown action \"{}\"{}", text_of(node),
                                             suggest(text_of(node), action_names())));
                }
            } else {
                reject_key(key, {"match", "species", "action"});
            }
        }
        if (rule.globs.empty()) {
            reject(table, "this rule matches no file; add match = \"GLOB\"");
        }
        for (std::string& glob : rule.globs) {
            std::replace(glob.begin(), glob.end(), '\\', '/');
        }
        return rule;
    }

    void check_species(const std::string& name, const toml::node& where) const {
        if (!config_.species.contains(name)) {
            reject(where, fmt::format("unknown species \"{}\"{}", name,
                                      suggest(name, config_.species_names())));
        }
    }

    Config config_;
};

std::string toml_string(const std::string& text) {
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value<std::string>(text),
                                   toml::format_flags::allow_unicode_strings);
    return stream.str();
}

std::string toml_key(const std::string& name) {
    const bool bare = std::all_of(name.begin(), name.end(), [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
    });
    return bare ? name : toml_string(name);
}

std::string toml_value(const OptionSpec& option, const Setting& setting, const fs::path& folder) {
    std::vector<std::string> items;
    for (const std::string& item : setting.items) {
        if (is_path_item(option, item)) {
            items.push_back(toml_string(
                utf8(absolute_path(from_utf8(item)).lexically_proximate(absolute_path(folder)))));
        } else if (option.kind == OptionSpec::Kind::number ||
                   option.kind == OptionSpec::Kind::toggle) {
            // The table's own spelling, since TOML takes neither ".5" nor "yes".
            Options scratch;
            option.set(scratch, item);
            const std::string text = option.get(scratch);
            items.push_back(text.empty() || text == "auto" ? toml_string(item) : text);
        } else {
            items.push_back(toml_string(item));
        }
    }
    return option.kind == OptionSpec::Kind::list ? fmt::format("[{}]", fmt::join(items, ", "))
                                                 : items.front();
}

/// The offset at which a line starts, counted from 1.
std::size_t line_start(std::string_view text, std::size_t line) {
    std::size_t at = 0;
    for (; line > 1 && at < text.size(); --line) {
        at = std::min(text.find('\n', at), text.size() - 1) + 1;
    }
    return at;
}

} // namespace

const OptionSpec* find_option(std::string_view name) {
    const auto table = option_table();
    const auto found = std::find_if(table.begin(), table.end(),
                                    [&](const OptionSpec& option) { return option.name == name; });
    return found == table.end() ? nullptr : &*found;
}

std::vector<std::string> Config::species_names() const {
    std::vector<std::string> names;
    names.reserve(species.size());
    for (const auto& each : species) {
        names.push_back(each.first);
    }
    return names;
}

const std::vector<std::string>& action_names() {
    static const std::vector<std::string> names{"wrap", "outline", "skip"};
    return names;
}

std::optional<Action> parse_action(std::string_view name) {
    const std::vector<std::string>& names = action_names();
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? std::nullopt
                                : std::optional(static_cast<Action>(found - names.begin()));
}

bool is_path_item(const OptionSpec& option, std::string_view item) {
    return option.kind == OptionSpec::Kind::path && !item.empty() &&
           std::find(option.choices.begin(), option.choices.end(), item) == option.choices.end();
}

Config parse_config(std::string_view text, const fs::path& path) {
    return ConfigReader(path).read(parse_toml(text, path));
}

Config load_config(const fs::path& path) {
    if (!is_file(path)) {
        throw FileError(path, Error::Kind::usage, "there is no such configuration; check the path");
    }
    return about(path, [&] { return parse_config(as_text(platform::read_file(path)), path); });
}

void save_species(const fs::path& path, const std::string& species, const Layer& settings) {
    std::string text(is_file(path) ? as_text(platform::read_file(path)) : "");
    const std::string newline = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
    if (!text.empty() && !text.ends_with('\n')) {
        text += newline;
    }
    if (!parse_config(text, path).species.contains(species)) {
        text += fmt::format("{}[species.{}]{}", text.empty() ? "" : newline, toml_key(species),
                            newline);
    }
    // Backwards, since each new key goes right below the heading.
    for (const auto& [name, setting] :
         std::vector<Layer::value_type>(settings.rbegin(), settings.rend())) {
        const toml::table root = parse_toml(text, path);
        const toml::table& table = *root["species"][species].as_table();
        const std::size_t heading = table.source().begin.line;
        if (table.is_inline() ||
            text[text.find_first_not_of(" \t\xEF\xBB\xBF", line_start(text, heading))] != '[') {
            throw FileError(path, Error::Kind::refused,
                            fmt::format("line {}: this species has no heading; write it as "
                                        "[species.{}], or save under another name",
                                        heading, toml_key(species)));
        }
        const toml::node* old = table.get(name);
        const std::size_t from =
            line_start(text, old != nullptr ? old->source().begin.line : heading + 1);
        const std::size_t to = old != nullptr ? line_start(text, old->source().end.line + 1) : from;
        const std::string value = toml_value(*find_option(name), setting, path.parent_path());
        text.replace(from, to - from, fmt::format("{} = {}{}", name, value, newline));
    }
    parse_config(text, path);
    write_whole(path, to_bytes(text));
}

} // namespace leafwrap
