#pragma once

#include "leafwrap/batch/plan.hpp"
#include "leafwrap/batch/report.hpp"

namespace leafwrap {

struct RunOptions {
    enum class Mode : std::uint8_t {
        write,
        dry_run, ///< Writes nothing, and fails where writing would.
        check,   ///< Writes nothing, and only asks what differs.
    };

    Mode mode = Mode::write;
    /// Bake, and write to OUT, even what is up to date.
    bool force = false;
    /// Copy no model that has nothing to bake.
    bool only_baked = false;
    /// Remove outputs whose source is gone, if they are still as we made them.
    bool prune = false;
    MeasureLimits limits;
};

/// Hears of each asset once, in the plan's order, and from one thread at a time.
using Listener = std::function<void(const AssetReport&)>;

/// Bakes a plan's assets. One that fails stops no other.
RunReport run_plan(const Plan& plan, const RunOptions& options, const Listener& listener);

} // namespace leafwrap
