#pragma once

#include "leafwrap/batch/cache.hpp"
#include "leafwrap/batch/run.hpp"

namespace leafwrap {

/// What the jobs of one run share.
struct RunContext {
    const RunOptions& options;
    Cache& cache;
    Destinations& destinations;
    Fingerprints& fingerprints;
};

/// Takes one asset from its files to its outputs, unless the cache knows it. Never throws.
AssetReport bake_job(const Job& job, const RunContext& context);

} // namespace leafwrap
