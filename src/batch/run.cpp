#include "leafwrap/batch/run.hpp"

#include "bake_job.hpp"
#include "leafwrap/batch/discovery.hpp"
#include "leafwrap/batch/job.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

using Mode = RunOptions::Mode;

/// Where the jobs that may run side by side with `first` end. Side files from two roots can want
/// one name in OUT, and the earlier root must get it on any number of threads.
std::size_t end_of_batch(const Plan& plan, std::size_t first) {
    std::size_t end = first;
    while (end < plan.jobs.size() && (plan.output_folder.empty() ||
                                      plan.jobs[end].lead().root == plan.jobs[first].lead().root)) {
        ++end;
    }
    return end;
}

std::vector<AssetReport> bake_jobs(const Plan& plan, const RunContext& context,
                                   const Listener& listener) {
    std::vector<AssetReport> reports(plan.jobs.size());
    std::vector<bool> done(plan.jobs.size());
    std::size_t told = 0;
    std::mutex mutex;
    for (std::size_t first = 0, end = 0; first < plan.jobs.size(); first = end) {
        end = end_of_batch(plan, first);
        for_each_job(end - first, [&](std::size_t offset) {
            reports[first + offset] = bake_job(plan.jobs[first + offset], context);
            const std::scoped_lock lock(mutex);
            done[first + offset] = true;
            for (; told < done.size() && done[told]; ++told) {
                listener(reports[told]);
            }
        });
    }
    return reports;
}

/// Every file that the run wrote, found in place or meant to write.
std::set<fs::path> outputs_of(const RunReport& report) {
    std::set<fs::path> outputs;
    for (const AssetReport& asset : report.assets) {
        for (const fs::path& output : asset.outputs) {
            outputs.insert(absolute_path(output));
        }
        for (const AssetReport::File& file : asset.files) {
            if (!file.output.empty()) {
                outputs.insert(absolute_path(file.output));
            }
        }
    }
    return outputs;
}

void find_orphans(const Plan& plan, const RunContext& context, const std::set<fs::path>& outputs,
                  RunReport& report) {
    const fs::path& folder = plan.output_folder;
    if (folder.empty() || plan.input_folders.empty() || !is_folder(folder)) {
        return;
    }
    WalkOptions options;
    for (const fs::path& input : plan.input_folders) {
        options.excluded.push_back(real_path(input));
    }
    // A folder that holds the input too is no mirror: its other models are not ours.
    const bool is_mirror =
        std::none_of(options.excluded.begin(), options.excluded.end(),
                     [&](const fs::path& input) { return is_inside(input, real_path(folder)); });
    for (const fs::path& relative : walk_folder(folder, options).files) {
        const fs::path file = folder / relative;
        if (outputs.contains(absolute_path(file))) {
            continue;
        }
        const fs::path source = context.cache.source_of(file);
        if (source.empty() ? !(is_mirror && has_model_extension(file)) : is_file(source)) {
            continue;
        }
        const auto held_source = [&](const fs::path& input) {
            return is_inside(source, absolute_path(input));
        };
        std::error_code error;
        const bool pruned =
            context.options.prune && context.options.mode == Mode::write && plan.errors.empty() &&
            std::any_of(plan.input_folders.begin(), plan.input_folders.end(), held_source) &&
            context.cache.is_as_made(file) && fs::remove(file, error);
        (pruned ? report.pruned : report.orphans).push_back(file);
    }
}

void tidy_up(const RunContext& context, const std::set<fs::path>& outputs, RunReport& report) {
    context.destinations.remove_superseded();
    for (const fs::path& output : outputs) {
        remove_stale_staging(output.parent_path());
    }
    try {
        context.cache.save();
    } catch (const Error& error) {
        report.warnings.push_back(
            fmt::format("the next run will be slower without its cache, {}", error.what()));
    }
    remove_unused_folders();
}

} // namespace

RunReport run_plan(const Plan& plan, const RunOptions& options, const Listener& listener) {
    Cache cache(default_cache_file(plan), options.only_baked ? "only baked" : "");
    Destinations destinations([&](const fs::path& output) { return cache.source_of(output); });
    Fingerprints fingerprints;
    const RunContext context{options, cache, destinations, fingerprints};

    RunReport report{.assets = bake_jobs(plan, context, listener),
                     .warnings = plan.warnings,
                     .errors = plan.errors};
    const std::set<fs::path> outputs = outputs_of(report);
    find_orphans(plan, context, outputs, report);
    if (options.mode == Mode::write) {
        tidy_up(context, outputs, report);
    }
    return report;
}

} // namespace leafwrap
