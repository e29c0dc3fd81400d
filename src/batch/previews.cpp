#include "leafwrap/batch/previews.hpp"

#include "leafwrap/assets/side_files.hpp"
#include "leafwrap/assets/staging.hpp"
#include "leafwrap/batch/job.hpp"
#include "leafwrap/preview/page.hpp"
#include "leafwrap/preview/sheet.hpp"

namespace leafwrap {
namespace {

using Status = AssetReport::Status;

void refuse_texture_as_output(const OpenAsset& open, InputLog& log, const fs::path& output) {
    for (const LoadedFile& loaded : open.files) {
        for (const Reference& reference : loaded.document->references()) {
            find_texture(loaded.file, reference.path, log);
        }
    }
    if (log.includes(output)) {
        throw FileError(output, Error::Kind::usage, "is part of the input; choose another name");
    }
}

/// What `leafwrap outline` would do to a job's asset. Nothing if it would refuse.
std::optional<Subject> outline_subject(Job job, const Asset& asset, AssetReport& report) {
    Settings settings = *job.settings;
    settings.action = Action::outline;
    std::erase_if(settings.given,
                  [](const auto& setting) { return !find_option(setting.first)->for_outline; });
    job.settings = std::make_shared<const Settings>(std::move(settings));
    try {
        const BakeResult result = bake(asset, Operation::outline, job.settings->options);
        if (found_nothing(result)) {
            return std::nullopt;
        }
        report.summary = summarize(job, result);
        report.summary.notes.emplace_back("No foliage was found, so this shows `leafwrap outline`. "
                                          "If there are leaves, name them "
                                          "with --foliage GLOB.");
        return make_subject(job, asset, result);
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<Subject> subject_of(const Job& job, const fs::path& output, AssetReport& report) {
    check_inputs(job);
    if (job.settings->action == Action::skip) {
        report.summary.reason = "skipped by a rule";
        return std::nullopt;
    }
    const auto log = std::make_shared<InputLog>();
    const OpenAsset open = open_asset(job, log);
    refuse_texture_as_output(open, *log, output);
    const BakeResult result = bake(open.asset, job.settings->operation(), job.settings->options);
    report.summary = summarize(job, result);
    if (!found_nothing(result)) {
        if (!open.asset.sources.front().scene.stamp.empty()) {
            report.summary.notes.emplace_back(
                "It is baked already, so \"before\" has the normals of that bake.");
        }
        return make_subject(job, open.asset, result);
    }
    if (job.lead().in_folder) {
        return std::nullopt;
    }
    std::optional<Subject> outline;
    if (job.settings->options.survey.foliage.empty()) {
        outline = outline_subject(job, open.asset, report);
    }
    return outline ? outline : throw nothing_found(job, result);
}

} // namespace

RunReport write_preview(const Plan& plan, const fs::path& output, const Listener& listener) {
    const std::string extension = extension_of(output);
    if (extension != ".png" && (extension != ".html" || plan.jobs.size() > 1)) {
        throw FileError(output, Error::Kind::usage,
                        extension == ".html"
                            ? "a page shows one asset; name one, or write a .png of them all"
                            : "is no preview; end its name with .png or .html");
    }
    RunReport run{.assets = std::vector<AssetReport>(plan.jobs.size()),
                  .warnings = plan.warnings,
                  .errors = plan.errors};
    std::mutex mutex;
    const auto subject = [&](std::size_t index) {
        AssetReport& report = run.assets[index] = start_report(plan.jobs[index]);
        std::optional<Subject> made;
        report_failure_of(report, [&] {
            made = subject_of(plan.jobs[index], output, report);
            report.status = made ? Status::baked : Status::left_alone;
        });
        const std::scoped_lock lock(mutex);
        listener(report);
        return made;
    };
    const Preview preview = about(output, [&]() -> Preview {
        if (plan.jobs.size() > 1) {
            return draw_overview(plan.jobs.size(), subject);
        }
        const std::optional<Subject> one = plan.jobs.empty() ? std::nullopt : subject(0);
        if (!one) {
            return {};
        }
        return extension == ".png" ? draw_sheet(*one) : write_page(*one);
    });
    run.warnings.insert(run.warnings.end(), preview.notes.begin(), preview.notes.end());
    const bool is_refused = std::any_of(run.assets.begin(), run.assets.end(),
                                        [](const AssetReport& asset) { return asset.wrong_call; });
    if (run.count(Status::baked) > 0 && !is_refused) {
        write_whole(output, preview.content);
        run.assets.front().changed.push_back(output);
    } else if (run.count(Status::failed) == 0) {
        run.errors.emplace_back("there is nothing to show; name the leaves with --foliage GLOB");
    }
    return run;
}

} // namespace leafwrap
