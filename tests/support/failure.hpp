#pragma once

#include "leafwrap/core/error.hpp"

#include <string>

namespace leafwrap::test {

/// The message of the Error that `work()` throws, or "no error".
template <class Work>
std::string failure_of(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

} // namespace leafwrap::test
