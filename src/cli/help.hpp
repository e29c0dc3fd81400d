#pragma once

#include "arguments.hpp"

namespace leafwrap::cli {

std::string program_help();
std::string verb_help(Verb verb);

/// All the help as Markdown: docs/reference.md.
std::string reference_page();

} // namespace leafwrap::cli
