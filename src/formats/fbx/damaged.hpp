#pragma once

#include "leafwrap/core/error.hpp"

namespace leafwrap::fbx {

template <class... Args>
[[noreturn]] void fail_damaged(fmt::format_string<Args...> cause, Args&&... args) {
    fail(Error::Kind::input, "the FBX is corrupt: {}; export it again",
         fmt::format(cause, std::forward<Args>(args)...));
}

[[noreturn]] inline void fail_cut_short() {
    fail(Error::Kind::input, "the FBX is cut short; copy or export it again");
}

/// `version` is as files store it: 7400 for 7.4.
inline void require_version_7(std::int64_t version) {
    if (version < 7000) {
        fail(Error::Kind::input,
             "FBX {}.{} is older than version 7; export it again as FBX 2011 or later",
             version / 1000, version % 1000 / 100);
    }
}

} // namespace leafwrap::fbx
