#pragma once

#include "console.hpp"
#include "leafwrap/batch/run.hpp"

namespace leafwrap::cli {

enum class Verb : std::uint8_t { bake, outline, inspect, check, preview };

struct VerbSpec {
    Verb verb = Verb::bake;
    std::string name;
    std::string usage;
    std::string purpose;
};
const std::vector<VerbSpec>& verbs();
const VerbSpec& spec_of(Verb verb);

/// All that follows a verb on the command line.
struct Arguments {
    Verb verb = Verb::bake;
    PlanRequest plan;
    RunOptions run;
    fs::path report;
    fs::path depfile;
    /// The name of a species to save, or empty.
    std::string save_config;
    /// 0: all cores.
    int jobs = 0;
    Verbosity verbosity = Verbosity::normal;
    bool json = false;
    bool help = false;
};

struct Flag {
    std::string name;
    /// A second name of one letter, or empty.
    std::string letter;
    /// What follows it, for the help. Empty: nothing does.
    std::string value;
    std::string group;
    std::string help;
    /// One that takes no value gets "true" or "false". Throws a usage Error.
    std::function<void(Arguments&, const std::string&)> set;
    /// It is a key of leafwrap.toml too.
    bool is_setting = false;
};

/// A verb's flags, in the help's order.
std::vector<Flag> flags_of(Verb verb);

/// Reads the words after the verb. Throws a usage Error.
Arguments parse_arguments(Verb verb, std::vector<std::string> words);

} // namespace leafwrap::cli
