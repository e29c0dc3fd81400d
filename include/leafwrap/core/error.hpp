#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace leafwrap {

/// A failure that a user can act on. The message gives the cause, then the way out after a
/// semicolon. It leaves out the file's name, which the caller that knows it puts in front.
class Error : public std::runtime_error {
public:
    enum class Kind {
        usage,   ///< A wrong call or setting: exit 2.
        input,   ///< A missing, damaged or unsupported file.
        limit,   ///< Past one of core/limits.hpp.
        refused, ///< Going on would lose data or give a wrong result.
        output,  ///< The result could not be written.
    };

    Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
    Kind kind() const { return kind_; }

private:
    Kind kind_;
};

template <class... Args>
[[noreturn]] void fail(Error::Kind kind, fmt::format_string<Args...> message, Args&&... args) {
    throw Error(kind, fmt::format(message, std::forward<Args>(args)...));
}

} // namespace leafwrap
