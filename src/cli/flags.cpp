#include "arguments.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace leafwrap::cli {
namespace {

using Text = const std::string&;
using Setter = decltype(Flag::set);

double number_within(Text text, double low, double high) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || std::isnan(number) || number < low || number > high) {
        fail(Error::Kind::usage, "'{}' is not allowed; use {} to {}", text, low, high);
    }
    return number;
}

template <class At>
Setter toggle(At at) {
    return [at](Arguments& arguments, Text text) { at(arguments) = text == "true"; };
}

template <class At>
Setter path(At at) {
    return [at](Arguments& arguments, Text text) {
        if (text.empty()) {
            fail(Error::Kind::usage, "the path is empty; give one");
        }
        at(arguments) = from_utf8(text);
    };
}

#define AT(field) ([](Arguments & arguments) -> auto& { return arguments.field; })

/// Collects the flags of one verb.
struct Table {
    Verb verb;
    std::vector<Flag> flags;
    std::string group;

    bool writes() const { return verb == Verb::bake || verb == Verb::outline; }

    /// `names` is "name", or "letter,name".
    Flag& add(Text names, Text value, Text help, Setter set) {
        const bool has_letter = names[1] == ',';
        return flags.emplace_back(Flag{names.substr(has_letter ? 2 : 0),
                                       names.substr(0, has_letter ? 1 : 0), value, group, help,
                                       std::move(set)});
    }
};

void add_output(Table& table) {
    table.group = "Output";
    const auto add_out = [&](Text value, Text help) {
        table.add("o,output", value, help, path(AT(plan.output)));
    };
    if (table.verb == Verb::inspect) {
        table.add("json", "", "Prints JSON in place of tables", toggle(AT(json)));
        return;
    }
    if (table.verb == Verb::preview) {
        add_out("FILE", "A contact sheet (.png), or a page that shows one asset (.html)");
        return;
    }
    if (table.verb == Verb::check) {
        add_out("OUT", "What bake wrote; without it, the inputs must be baked in place");
    } else {
        add_out("OUT",
                "A file if it ends in a model's extension, else a folder that mirrors INPUT");
        table.add("in-place", "", "Replaces the inputs", toggle(AT(plan.in_place)));
    }
    table.add("only-baked", "", "Leaves models with nothing to bake out of OUT",
              toggle(AT(run.only_baked)));
    if (table.writes()) {
        table.add("force", "", "Bakes and writes even what is up to date", toggle(AT(run.force)));
        table.add("dry-run", "", "Lists what would be written, and writes nothing",
                  [](Arguments& arguments, Text text) {
                      arguments.run.mode =
                          text == "true" ? RunOptions::Mode::dry_run : RunOptions::Mode::write;
                  });
        table.add("prune", "",
                  "Deletes outputs whose source is gone, unless they were edited since",
                  toggle(AT(run.prune)));
        table.add("preview", "DIR", "Also writes a contact sheet of each asset there",
                  path(AT(plan.sheets)));
        table.add("depfile", "FILE", "Lists the files that were read, for Make or Ninja",
                  path(AT(depfile)));
    }
    table.add("report", "FILE", "Writes a JSON report, on failure too; - is stdout",
              path(AT(report)));
}

void add_limits(Table& table) {
    table.group = "Limits (check fails for a plant that is past one)";
    const auto add = [&](Text name, Text value, Text help,
                         std::optional<double> MeasureLimits::*limit, double high) {
        table.add(name, value, help, [limit, high](Arguments& arguments, Text text) {
            arguments.run.limits.*limit = number_within(text, 0, high);
        });
    };
    add("max-seam", "DEGREES", "The angle between the normals of nearby leaves",
        &MeasureLimits::seam, 180);
    add("max-lod-angle", "DEGREES", "The angle between two LODs' normals at one place",
        &MeasureLimits::lod_angle, 180);
    add("max-missed-rays", "PERCENT", "The shell's rays that met no leaf",
        &MeasureLimits::missed_percent, 100);
    add("max-proxy-faults", "COUNT",
        "The proxy's degenerate, flipped and self-intersecting triangles",
        &MeasureLimits::proxy_faults, 1e9);
}

void add_settings(Table& table) {
    for (const OptionSpec& option : option_table()) {
        const bool is_written = table.writes() || table.verb == Verb::check;
        if ((table.verb == Verb::outline && !option.for_outline) ||
            (option.name == "export-proxy" && !is_written)) {
            continue;
        }
        table.group = option.group;
        const auto set = [&option](Arguments& arguments, Text text) {
            Setting& setting = arguments.plan.settings.flags[option.name];
            if (option.kind != OptionSpec::Kind::list) {
                setting.items.clear();
            }
            setting.items.push_back(text);
            setting.origin = flag_origin;
        };
        const bool is_toggle = option.kind == OptionSpec::Kind::toggle;
        table.add(option.name, is_toggle ? "" : option.range, option.help, set).is_setting = true;
    }
}

void add_configuration(Table& table) {
    table.group = "Configuration";
    table.add("config", "FILE", "Used in place of the nearest leafwrap.toml above each asset",
              path(AT(plan.settings.config)));
    table.add("species", "NAME", "Gives every asset this species of the configuration",
              [](Arguments& arguments, Text name) { arguments.plan.settings.species = name; });
    if (!table.writes()) {
        table.add("action", "wrap|outline", "Stands for bake or outline, whatever the rules say",
                  [](Arguments& arguments, Text name) {
                      if (name != "wrap" && name != "outline") {
                          fail(Error::Kind::usage, "'{}' is not allowed; use wrap|outline", name);
                      }
                      arguments.plan.settings.action = parse_action(name);
                  });
    }
    if (table.writes() || table.verb == Verb::preview) {
        table.add("save-config", "NAME", "Saves these flags as a species of that name",
                  [](Arguments& arguments, Text name) {
                      if (name.empty() || name.ends_with(".toml")) {
                          fail(Error::Kind::usage,
                               "give the name of a species; --config chooses the file");
                      }
                      arguments.save_config = name;
                      arguments.plan.settings.config_may_be_new = true;
                  });
    }
}

void add_running(Table& table) {
    table.group = "Running";
    const auto verbosity = [](Verbosity level) {
        return [level](Arguments& arguments, Text text) {
            arguments.verbosity = text == "true" ? level : Verbosity::normal;
        };
    };
    table.add("follow-links", "", "Follows links that lead out of an input folder",
              toggle(AT(plan.follow_links)));
    table.add("j,jobs", "N", "Threads to use; all cores by default",
              [](Arguments& arguments, Text text) {
                  constexpr double most_threads = 1024;
                  arguments.jobs = static_cast<int>(number_within(text, 1, most_threads));
              });
    table.add("q,quiet", "", "Logs errors only", verbosity(Verbosity::quiet));
    table.add("v,verbose", "", "Shows every asset and part, and each stage's time",
              verbosity(Verbosity::verbose));
    table.add("h,help", "", "Prints this", toggle(AT(help)));
}

} // namespace

const std::vector<VerbSpec>& verbs() {
    static const std::vector<VerbSpec> specs{
        {Verb::bake, "bake", "INPUT... (-o OUT | --in-place)",
         "Gives foliage the normals of a smooth volume around its crown"},
        {Verb::outline, "outline", "INPUT... (-o OUT | --in-place)",
         "Packs smoothed normals for toon outlines; shading normals stay"},
        {Verb::inspect, "inspect", "INPUT... [--json]",
         "Shows plants, LODs, what is foliage and why, channels and settings"},
        {Verb::check, "check", "INPUT... [-o OUT]",
         "Lists what bake would change, writes nothing, and fails if there is any"},
        {Verb::preview, "preview", "INPUT -o FILE.png|FILE.html",
         "Shows before and after, and changes no asset"}};
    return specs;
}

const VerbSpec& spec_of(Verb verb) { return verbs().at(static_cast<std::size_t>(verb)); }

std::vector<Flag> flags_of(Verb verb) {
    Table table{verb};
    add_output(table);
    if (verb == Verb::check) {
        add_limits(table);
    }
    add_settings(table);
    add_configuration(table);
    add_running(table);
    return std::move(table.flags);
}

} // namespace leafwrap::cli
