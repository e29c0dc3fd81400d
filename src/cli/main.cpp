#include "help.hpp"
#include "leafwrap/assets/staging.hpp"
#include "leafwrap/formats/assimp/assimp.hpp"
#include "verbs.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

namespace leafwrap::cli {
namespace {

/// Installed, the shaders are under the data folder; in a build, beside the program.
fs::path shader_folder() {
    const fs::path folder = real_path(platform::own_program()).parent_path();
    for (const fs::path& candidate : {folder / LEAFWRAP_SHADER_DIR, folder / "shaders"}) {
        if (is_folder(candidate)) {
            return real_path(candidate);
        }
    }
    fail(Error::Kind::input, "the shaders are not installed with this program; install it again");
}

/// The answer to a first word that asks about the program itself.
std::optional<std::string> about_program(std::string_view word) {
    if (word == "--help" || word == "-h" || word == "help") {
        return program_help();
    }
    if (word == "--version") {
        return "leafwrap " LEAFWRAP_VERSION "\n";
    }
    if (word == "--reference") {
        return reference_page();
    }
    if (word == "--shader-dir") {
        return utf8(shader_folder()) + '\n';
    }
    return std::nullopt;
}

Verb verb_named(const std::string& word) {
    std::vector<std::string> names;
    for (const VerbSpec& verb : verbs()) {
        if (verb.name == word) {
            return verb.verb;
        }
        names.push_back(verb.name);
    }
    fail(Error::Kind::usage, "\"{}\" is no verb{}", word, suggest(word, names));
}

int run_verb(const Arguments& arguments) {
    Console console(arguments.verbosity);
    if (arguments.verb == Verb::inspect) {
        return run_inspect(arguments, console);
    }
    return (arguments.verb == Verb::preview ? run_preview : run_bake)(arguments, console);
}

int run(const std::vector<std::string>& words) {
    if (words.empty()) {
        std::fputs(program_help().c_str(), stderr);
        return exit_wrong_call;
    }
    if (words.front() == assimp_child_argument) {
        return run_assimp_child(std::span(words).subspan(1));
    }
    platform::keep_freed_memory();
    if (const std::optional<std::string> answer = about_program(words.front())) {
        print_data(words.front() == "help" && words.size() > 1 ? verb_help(verb_named(words[1]))
                                                               : *answer);
        return 0;
    }
    const Arguments arguments =
        parse_arguments(verb_named(words.front()), {words.begin() + 1, words.end()});
    if (arguments.help) {
        print_data(verb_help(arguments.verb));
        return 0;
    }
    platform::on_interrupt(abandon_staging);
    if (arguments.jobs == 0) {
        return run_verb(arguments);
    }
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, arguments.jobs);
    return tbb::task_arena(arguments.jobs).execute([&] { return run_verb(arguments); });
}

} // namespace
} // namespace leafwrap::cli

int main(int argc, char** argv) {
    using namespace leafwrap;
    try {
        return cli::run({argv + std::min(argc, 1), argv + argc});
    } catch (const Error& error) {
        cli::Console().error(error.what());
        return cli::exit_status(error);
    } catch (const std::exception& error) {
        cli::Console().error(error.what());
        return cli::exit_failed;
    }
}
