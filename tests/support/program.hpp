#pragma once

#include "support/scratch.hpp"

#include <ostream>
#include <vector>

namespace leafwrap::test {

struct Outcome {
    /// The exit status, or 128 plus the signal that ended the program.
    int status = 0;
    std::string out;
    std::string err;
};
std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

/// Runs the real program with the scratch folder as its current one, and its .cache as the user's.
Outcome run(const Scratch& scratch, const std::vector<std::string>& arguments);

/// Runs a shell script there, in which "$LEAFWRAP" is the program and "$@" the arguments.
Outcome run_script(const Scratch& scratch, const std::string& script,
                   const std::vector<std::string>& arguments = {});

} // namespace leafwrap::test
