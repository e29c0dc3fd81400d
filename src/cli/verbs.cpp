#include "verbs.hpp"

#include "leafwrap/assets/staging.hpp"
#include "leafwrap/batch/previews.hpp"
#include "summary.hpp"

#include <algorithm>

namespace leafwrap::cli {
namespace {

using Mode = RunOptions::Mode;

int status_of(const RunReport& report) {
    if (std::any_of(report.assets.begin(), report.assets.end(),
                    std::mem_fn(&AssetReport::wrong_call))) {
        return exit_wrong_call;
    }
    return report.errors.empty() && report.count(AssetReport::Status::failed) == 0 ? 0
                                                                                   : exit_failed;
}

void save_config(const Arguments& arguments, const Plan& plan, Console& console) {
    if (arguments.save_config.empty() || plan.jobs.empty()) {
        return;
    }
    const Job& job = plan.jobs.front();
    const fs::path path =
        job.settings->config.empty() ? job.lead().root / config_name : job.settings->config;
    save_species(path, arguments.save_config, tuned_settings(*job.settings, arguments.save_config));
    console.line(fmt::format("Saved species \"{}\" in {}; use it with --species, or in a rule.",
                             arguments.save_config, utf8(path)));
}

void write_report(const Arguments& arguments, const RunReport& report, int status) {
    if (arguments.report.empty()) {
        return;
    }
    const std::string json = report_json(report, spec_of(arguments.verb).name, status);
    if (arguments.report == "-") {
        print_data(json);
    } else {
        write_whole(arguments.report, to_bytes(json));
    }
}

/// A slip such as `--report oak.fbx` must not cost a model or a texture.
void check_report_path(const fs::path& path) {
    if (is_file(path) && extension_of(path) != ".json" && fs::file_size(path) > 0 &&
        !as_text(platform::read_file(path)).starts_with("{\n  \"assets\"")) {
        throw FileError(path, Error::Kind::usage, "exists and is no report; choose another name");
    }
}

Plan plan_bake(const Arguments& arguments) {
    PlanRequest request = arguments.plan;
    request.in_place = request.output.empty();
    request.other_outputs = {arguments.report == "-" ? "" : arguments.report, arguments.depfile};
    if (arguments.verb == Verb::outline) {
        request.settings.action = Action::outline;
    }
    return make_plan(request);
}

/// Leaves in `report` all that was done, even if it throws.
int bake_and_list(const Arguments& arguments, Console& console, RunReport& report) {
    const Plan plan = plan_bake(arguments);
    RunOptions options = arguments.run;
    options.mode = arguments.verb == Verb::check ? Mode::check : options.mode;
    Summary summary(arguments, plan.jobs.size(), console);
    report = run_plan(plan, options, [&](const AssetReport& asset) { summary.add(asset); });

    const std::set<fs::path> changed = report.changed();
    if (options.mode != Mode::write && arguments.report != "-") {
        for (const fs::path& path : changed) {
            print_data(printable(utf8(path)) + '\n');
        }
    }
    summary.finish(report);
    const int status = status_of(report);
    if (status == 0 && options.mode == Mode::write) {
        if (!arguments.depfile.empty()) {
            write_whole(arguments.depfile, to_bytes(depfile_text(report)));
        }
        save_config(arguments, plan, console);
    }
    return std::max(status, options.mode == Mode::check && !changed.empty() ? exit_failed : 0);
}

} // namespace

int run_bake(const Arguments& arguments, Console& console) {
    check_report_path(arguments.report);
    RunReport report;
    int status = 0;
    try {
        status = bake_and_list(arguments, console, report);
    } catch (const Error& error) {
        console.error(error.what());
        report.errors.emplace_back(error.what());
        status = exit_status(error);
    }
    write_report(arguments, report, status);
    return status;
}

int run_preview(const Arguments& arguments, Console& console) {
    PlanRequest request = arguments.plan;
    const fs::path output = std::exchange(request.output, {});
    request.other_outputs = {output};
    const Plan plan = make_plan(request);
    Summary summary(arguments, plan.jobs.size(), console);
    const RunReport report =
        write_preview(plan, output, [&](const AssetReport& asset) { summary.add(asset); });
    summary.finish(report);
    const int status = status_of(report);
    if (status == 0) {
        save_config(arguments, plan, console);
    }
    return status;
}

} // namespace leafwrap::cli
