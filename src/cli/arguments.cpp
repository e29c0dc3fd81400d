#include "arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

namespace leafwrap::cli {
namespace {

/// Makes one value of `--overwrite uv color`. Other flags take one word, so inputs may follow them.
void join_listed_choices(std::vector<std::string>& words) {
    for (std::size_t at = 0; at + 2 < words.size(); ++at) {
        const OptionSpec* option =
            words[at].starts_with("--") ? find_option(words[at].substr(2)) : nullptr;
        while (option != nullptr && option->kind == OptionSpec::Kind::list &&
               at + 2 < words.size() &&
               std::count(option->choices.begin(), option->choices.end(), words[at + 2]) > 0) {
            words[at + 1] += ',' + words[at + 2];
            words.erase(words.begin() + static_cast<std::ptrdiff_t>(at + 2));
        }
    }
}

void declare(CLI::App& parser, const Flag& flag, Arguments& arguments) {
    const std::string names =
        (flag.letter.empty() ? "" : '-' + flag.letter + ',') + "--" + flag.name;
    const auto set = [&flag, &arguments](const std::string& text) {
        if (text.starts_with("--") || text == "-o") {
            fail(Error::Kind::usage, "--{} has no value before {}; give {}", flag.name, text,
                 flag.value);
        }
        try {
            flag.set(arguments, text);
        } catch (const Error& error) {
            fail(Error::Kind::usage, "--{}: {}", flag.name, error.what());
        }
    };
    if (flag.value.empty()) {
        parser.add_flag_function(names,
                                 [set](std::int64_t count) { set(count > 0 ? "true" : "false"); });
    } else {
        parser.add_option_function<std::string>(names, set)->type_name("value")->trigger_on_parse();
    }
}

[[noreturn]] void reject_flag(const std::string& word, Verb verb) {
    const std::string name = word.substr(0, word.find('='));
    for (const VerbSpec& other : verbs()) {
        for (const Flag& flag : flags_of(other.verb)) {
            if ("--" + flag.name == name || '-' + flag.letter == name) {
                fail(Error::Kind::usage, "{} is a flag of {}, not of {}; see `leafwrap {} --help`",
                     name, other.name, spec_of(verb).name, spec_of(verb).name);
            }
        }
    }
    std::vector<std::string> names;
    for (const Flag& flag : flags_of(verb)) {
        names.push_back("--" + flag.name);
    }
    fail(Error::Kind::usage, "unknown flag {}{}", name, suggest(name, names));
}

void check_call(const Arguments& arguments) {
    const PlanRequest& plan = arguments.plan;
    const VerbSpec& verb = spec_of(arguments.verb);
    const auto reject = [&](std::string_view cause) {
        fail(Error::Kind::usage, "{}; the call is `leafwrap {} {}`", cause, verb.name, verb.usage);
    };
    if (plan.inputs.empty()) {
        reject("there is no input");
    }
    if (std::any_of(plan.inputs.begin(), plan.inputs.end(), std::mem_fn(&fs::path::empty))) {
        reject("an input's path is empty");
    }
    if (plan.in_place && !plan.output.empty()) {
        reject("-o and --in-place do not go together");
    }
    if (!plan.in_place && plan.output.empty() && verb.verb != Verb::inspect &&
        verb.verb != Verb::check) {
        reject("there is no output");
    }
    if (plan.in_place && (arguments.run.prune || !arguments.depfile.empty())) {
        reject("--prune and --depfile need -o");
    }
}

} // namespace

Arguments parse_arguments(Verb verb, std::vector<std::string> words) {
    const auto dashes = std::find(words.begin(), words.end(), "--");
    const std::vector<std::string> literal(dashes == words.end() ? dashes : dashes + 1,
                                           words.end());
    words.erase(dashes, words.end());
    join_listed_choices(words);

    Arguments arguments{.verb = verb};
    const std::vector<Flag> flags = flags_of(verb);
    CLI::App parser;
    parser.set_help_flag();
    // Inputs come as extras, since CLI11 would read a positional "[old]" as a list.
    parser.allow_extras();
    for (const Flag& flag : flags) {
        declare(parser, flag, arguments);
    }
    try {
        std::reverse(words.begin(), words.end());
        parser.parse(words);
    } catch (const CLI::ParseError& error) {
        fail(Error::Kind::usage, "{}; see `leafwrap {} --help`", error.what(), spec_of(verb).name);
    }
    for (const std::string& word : parser.remaining()) {
        if (word.starts_with('-') && !is_file(from_utf8(word))) {
            reject_flag(word, verb);
        }
        arguments.plan.inputs.push_back(from_utf8(word));
    }
    std::transform(literal.begin(), literal.end(), std::back_inserter(arguments.plan.inputs),
                   from_utf8);
    if (!arguments.help) {
        check_call(arguments);
    }
    return arguments;
}

} // namespace leafwrap::cli
