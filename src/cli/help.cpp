#include "help.hpp"

#include <sstream>

namespace leafwrap::cli {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t help_column = 32;

/// A term, and its meaning wrapped in a column beside it.
std::string entry(std::string_view term, const std::string& meaning) {
    std::string text;
    std::string line = fmt::format("  {} ", term);
    std::istringstream words(meaning);
    bool is_first = true;
    for (std::string word; words >> word; is_first = false) {
        if (is_first ? line.size() >= help_column : line.size() + word.size() >= line_width) {
            text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
            line.clear();
        }
        line.resize(std::max(line.size(), help_column - 1), ' ');
        line += ' ' + word;
    }
    return text + line + '\n';
}

std::string flag_entry(const Flag& flag) {
    std::string term = (flag.letter.empty() ? "--" : '-' + flag.letter + ", --") + flag.name;
    std::string meaning = flag.help;
    const OptionSpec* option = flag.is_setting ? find_option(flag.name) : nullptr;
    const bool is_number = option != nullptr && option->kind == OptionSpec::Kind::number;
    if (!flag.value.empty()) {
        term += is_number ? " N" : ' ' + flag.value;
    }
    if (option != nullptr && option->kind == OptionSpec::Kind::list) {
        meaning += " (repeatable)";
    } else if (option != nullptr && !flag.value.empty() && !option->get({}).empty()) {
        meaning +=
            fmt::format(" ({}default {})", is_number ? flag.value + "; " : "", option->get({}));
    }
    return entry(term, meaning);
}

} // namespace

std::string program_help() {
    std::string text = "leafwrap bakes the normals of a smooth volume into foliage, and changes "
                       "nothing else.\n\nUsage:\n";
    for (const VerbSpec& verb : verbs()) {
        text += fmt::format("  leafwrap {} {}\n      {}\n", verb.name, verb.usage, verb.purpose);
    }
    return text +
           "\nINPUT is a model or a folder. `leafwrap VERB --help` lists a verb's flags.\n"
           "Exit status: 0 done; 1 an asset failed, or check found work; 2 a wrong call.\n\n" +
           entry("--shader-dir", "Prints the folder of the shader snippets") +
           entry("--reference", "Prints all the help as Markdown") +
           entry("--version", "Prints the version") + entry("-h, --help", "Prints this");
}

std::string verb_help(Verb verb) {
    const VerbSpec& spec = spec_of(verb);
    const bool lists_settings = verb == Verb::bake || verb == Verb::outline;
    std::string text =
        fmt::format("Usage: leafwrap {} {} [FLAGS]\n\n{}.\n", spec.name, spec.usage, spec.purpose);
    if (!lists_settings) {
        text += "It also takes bake's settings, such as --preset and --foliage: see `leafwrap bake "
                "--help`.\n";
    }
    std::string group;
    for (const Flag& flag : flags_of(verb)) {
        if (flag.is_setting && !lists_settings) {
            continue;
        }
        if (flag.group != group) {
            group = flag.group;
            text += fmt::format("\n{}:\n", group);
        }
        text += flag_entry(flag);
    }
    return text;
}

std::string reference_page() {
    std::string text =
        fmt::format("# Command line\n\nThis page is the program's own help. "
                    "`leafwrap --reference > docs/reference.md` writes it.\n\n```text\n{}```\n",
                    program_help());
    for (const VerbSpec& verb : verbs()) {
        text += fmt::format("\n## {}\n\n```text\n{}```\n", verb.name, verb_help(verb.verb));
    }
    return text;
}

} // namespace leafwrap::cli
