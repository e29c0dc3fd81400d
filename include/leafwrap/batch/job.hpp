#pragma once

#include "leafwrap/assets/load.hpp"
#include "leafwrap/batch/plan.hpp"
#include "leafwrap/batch/report.hpp"
#include "leafwrap/pipeline/bake.hpp"

/// The steps that every verb takes with a job.
namespace leafwrap {

/// Calls `work(index)` for each job, side by side. Jobs start in order and no thread holds two, so
/// memory follows the number of threads. `work` must not throw.
void for_each_job(std::size_t count, const std::function<void(std::size_t)>& work);

/// Throws a FileError if one of the job's files is missing, or is of no format that we know.
void check_inputs(const Job& job);

struct OpenAsset {
    std::vector<LoadedFile> files;
    Asset asset;
};

/// Reads a job's models and proxy. Throws a FileError.
OpenAsset open_asset(const Job& job, const std::shared_ptr<InputLog>& log);

/// Whether the bake found no foliage, or for outlines no mesh, in any of the files.
bool found_nothing(const BakeResult& result);

/// The error for such an asset, where it was named.
FileError nothing_found(const Job& job, const BakeResult& result);

BakeSummary summarize(const Job& job, const BakeResult& result);

/// A report that names the job's files and settings, and says no more yet.
AssetReport start_report(const Job& job);

/// Runs `work`. If it throws, the report gets the error, and has failed.
void report_failure_of(AssetReport& report, const std::function<void()>& work);

} // namespace leafwrap
