#pragma once

#include "picks.hpp"

namespace leafwrap::plants {

struct Verdict {
    /// The patch's foliage. Null if it has none.
    const Pick* foliage = nullptr;
    /// Why that is foliage, or else why the patch has none. It may be empty.
    std::string reason;
    /// Set if it is left out whatever its shape.
    std::optional<Role> barred;
    /// A billboard, wrapped or not.
    bool is_billboard = false;
    /// It was left alone, but may be foliage.
    bool doubtful = false;
};

/// For each patch. The picks are the picker's.
std::vector<Verdict> judge(const Inventory& inventory, const SurveyOptions& options,
                           Picker& picker);

} // namespace leafwrap::plants
