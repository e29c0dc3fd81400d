#pragma once

#include "arguments.hpp"

/// Each verb gives the exit status, or throws an Error.
namespace leafwrap::cli {

constexpr int exit_failed = 1;
constexpr int exit_wrong_call = 2;

inline int exit_status(const Error& error) {
    return error.kind() == Error::Kind::usage ? exit_wrong_call : exit_failed;
}

/// Bake, outline and check.
int run_bake(const Arguments& arguments, Console& console);
int run_preview(const Arguments& arguments, Console& console);
int run_inspect(const Arguments& arguments, Console& console);

} // namespace leafwrap::cli
