#include "support/program.hpp"

#include "leafwrap/core/platform.hpp"

namespace leafwrap::test {

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
    return stream << "exit " << outcome.status << '\n' << outcome.out << outcome.err;
}

Outcome run(const Scratch& scratch, const std::vector<std::string>& arguments) {
    return run_script(scratch, R"(exec "$LEAFWRAP" "$@")", arguments);
}

Outcome run_script(const Scratch& scratch, const std::string& script,
                   const std::vector<std::string>& arguments) {
    std::vector<std::string> words{
        "-c",
        "cd \"$1\" || exit 99; export LEAFWRAP=$2 XDG_CACHE_HOME=$1/.cache; shift 2\n" + script,
        "sh", scratch.path().string(), LEAFWRAP_PROGRAM};
    words.insert(words.end(), arguments.begin(), arguments.end());
    const platform::ChildResult child = platform::run_program("/bin/sh", words);
    constexpr int signalled = 128;
    return {child.signal != 0 ? signalled + child.signal : child.exit_code,
            std::string(as_text(child.output)), child.errors};
}

} // namespace leafwrap::test
