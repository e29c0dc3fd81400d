#include "bake_job.hpp"

#include "leafwrap/assets/proxy_file.hpp"
#include "leafwrap/assets/verify.hpp"
#include "leafwrap/batch/job.hpp"
#include "leafwrap/batch/previews.hpp"
#include "leafwrap/core/parallel.hpp"
#include "leafwrap/formats/assimp/assimp.hpp"
#include "leafwrap/formats/open.hpp"
#include "leafwrap/preview/sheet.hpp"

#include <chrono>

namespace leafwrap {
namespace {

using Mode = RunOptions::Mode;
using Route = AssetFile::Route;
using Status = AssetReport::Status;

class JobRun {
public:
    JobRun(const Job& job, const RunContext& context, AssetReport& report)
        : job_(job), settings_(*job.settings), context_(context), options_(context.options),
          report_(report),
          log_(std::make_shared<InputLog>(remembers() ? &context.fingerprints : nullptr)) {}

    void run() {
        check_inputs(job_);
        if (job_.lead().route == Route::copy) {
            pass_on();
        } else {
            bake_asset();
        }
        save();
    }

private:
    bool remembers() const { return context_.cache.enabled() && options_.mode == Mode::write; }

    /// A named file with nothing to bake is a mistake, but a commit hook checks every model.
    bool must_bake() const { return !job_.lead().in_folder && options_.mode != Mode::check; }

    bool copies() const { return !job_.lead().in_place() && !options_.only_baked; }

    void ended(std::string stage) {
        const auto now = std::chrono::steady_clock::now();
        const std::chrono::duration<double> time = now - std::exchange(stage_start_, now);
        report_.times.emplace_back(std::move(stage), time.count());
    }

    void pass_on() {
        const bool skipped = settings_.action == Action::skip;
        report_.summary.reason = skipped ? "skipped by a rule" : "needs --format to be baked";
        for (const AssetFile& file : job_.files) {
            if (!skipped) {
                about(file.input(), [&] { reject_placeholder(log_->read(file.input())); });
            }
        }
        if (!skipped && must_bake()) {
            fail(Error::Kind::refused,
                 "this format cannot be patched, and a rewrite would lose data; convert it with "
                 "--format glb (or -o FILE.glb), or accept the rewrite with --writer assimp");
        }
        for (const AssetFile& file : job_.files) {
            if (copies() && !file.output.empty()) {
                plan_model(load_file(file, nullptr, log_), {}, *log_, context_.destinations, plan_);
            }
        }
    }

    void bake_asset() {
        if (settings_.layout) {
            log_->read(from_utf8(settings_.options.files.layout));
        }
        const OpenAsset open = open_asset(job_, log_);
        ended("read");

        Options options = settings_.options;
        options.in_place = job_.lead().in_place() && options_.mode != Mode::check;
        const BakeResult result = bake(open.asset, settings_.operation(), options);
        for (const StageTime& time : result.times) {
            report_.times.emplace_back(time.stage, time.seconds);
        }
        stage_start_ = std::chrono::steady_clock::now();
        report_.summary = summarize(job_, result);

        const bool is_baked = !found_nothing(result);
        if (!is_baked && must_bake()) {
            throw nothing_found(job_, result);
        }
        for (std::size_t index = 0; index < open.files.size() && (is_baked || copies()); ++index) {
            const LoadedFile& loaded = open.files[index];
            about(loaded.file.input(), [&] { plan_file(loaded, result.files[index].edits); });
        }
        ended("encode");
        if (is_baked) {
            plan_extras(open, result);
        }
    }

    void plan_file(const LoadedFile& loaded, const Edits& edits) {
        const AssetFile& file = loaded.file;
        if (file.output.empty() || (file.in_place() && edits.empty())) {
            return;
        }
        plan_model(loaded, edits, *log_, context_.destinations, plan_);
        if (file.route == Route::assimp) {
            plan_.notes.push_back(conversion_losses(extension_of(file.output)));
        }
        if (settings_.options.files.verify && !edits.empty()) {
            plan_.notes.push_back(verify_file(loaded, edits));
        }
    }

    void plan_extras(const OpenAsset& open, const BakeResult& result) {
        const fs::path proxy = from_utf8(settings_.options.files.export_proxy);
        if (!proxy.empty()) {
            std::vector<NamedSurface> surfaces;
            surfaces.reserve(result.plants.size());
            for (const PlantReport& plant : result.plants) {
                surfaces.push_back({plant.name, &plant.proxy.surface});
            }
            plan_extra(proxy, proxy_file(surfaces, extension_of(proxy)));
        }
        if (!job_.sheet.empty()) {
            const Preview sheet = draw_sheet(make_subject(job_, open.asset, result));
            plan_.notes.insert(plan_.notes.end(), sheet.notes.begin(), sheet.notes.end());
            plan_extra(job_.sheet, sheet.content);
            ended("preview");
        }
    }

    void plan_extra(const fs::path& path, const Bytes& content) {
        if (log_->includes(path)) {
            throw FileError(path, Error::Kind::usage, "is part of the input; choose another name");
        }
        // The models stay last, since their folder is the one that is locked.
        plan_.outputs.insert(plan_.outputs.begin(), {.file = {path, {content}},
                                                     .source = job_.lead().input(),
                                                     .differs = !file_holds(path, {content})});
    }

    /// What a later run would find. In place, that is a file which needs no more changes.
    BakeSummary lasting_summary() const {
        BakeSummary summary = report_.summary;
        if (job_.lead().in_place() && report_.status == Status::baked) {
            summary.files.assign(summary.files.size(), {});
            summary.notes.clear();
        }
        return summary;
    }

    std::vector<std::string> output_fingerprints() const {
        std::vector<std::string> prints;
        prints.reserve(plan_.outputs.size());
        for (const Output& output : plan_.outputs) {
            prints.push_back(output.is_copy ? context_.fingerprints.of(output.source,
                                                                       output.file.content.front())
                                            : fingerprint(output.file.content));
        }
        return prints;
    }

    void save() {
        describe_plan();
        if (options_.mode == Mode::dry_run) {
            std::for_each(report_.changed.begin(), report_.changed.end(), check_replaceable);
        }
        if (options_.mode != Mode::write) {
            return;
        }
        const auto commit = [&] { context_.destinations.commit(plan_, rewrites()); };
        if (remembers()) {
            std::vector<std::string> prints;
            parallel_invoke({commit, [&] { prints = output_fingerprints(); }});
            context_.cache.remember(job_, *log_, plan_, prints, lasting_summary());
        } else {
            commit();
        }
        ended("write");
    }

    bool rewrites() const { return options_.force && !job_.lead().in_place(); }

    void describe_plan() {
        std::vector<std::string>& notes = report_.summary.notes;
        for (const std::string& note : plan_.notes) {
            if (std::find(notes.begin(), notes.end(), note) == notes.end()) {
                notes.push_back(note);
            }
        }
        for (const auto& [path, print] : log_->files()) {
            if (print != absent_file) {
                report_.reads.push_back(path);
            }
        }
        for (const Output& output : plan_.outputs) {
            if (output.interim) {
                continue;
            }
            report_.outputs.push_back(output.file.path);
            if (!output.differs && (!rewrites() || output.is_copy)) {
                continue;
            }
            // Checked in place, the list is one of models to bake, without their future buffers.
            if (options_.mode != Mode::check || !output.file.durable || output.file.original_time) {
                report_.changed.push_back(output.file.path);
            }
            // Which of several assets copies a texture that they share is a matter of timing.
            if (options_.mode != Mode::write) {
                report_.status = Status::stale;
            } else if (!output.is_copy) {
                report_.status = report_.summary.reason.empty() ? Status::baked : Status::copied;
            }
        }
    }

    const Job& job_;
    const Settings& settings_;
    const RunContext& context_;
    const RunOptions& options_;
    AssetReport& report_;
    std::shared_ptr<InputLog> log_;
    SavePlan plan_;
    std::chrono::steady_clock::time_point stage_start_ = std::chrono::steady_clock::now();
};

/// Starts again if someone saves a file, or another run bakes it, while we work on it in place.
void run_until_undisturbed(const Job& job, const RunContext& context, AssetReport& report) {
    const AssetReport blank = report;
    for (int tries_left = 3;; --tries_left) {
        try {
            JobRun(job, context, report).run();
            return;
        } catch (const ChangedMeanwhile&) {
            if (tries_left == 0) {
                throw;
            }
            report = blank;
        }
    }
}

} // namespace

AssetReport bake_job(const Job& job, const RunContext& context) {
    AssetReport report = start_report(job);
    report.status = Status::unchanged;
    report_failure_of(report, [&] {
        if (context.options.force || !context.cache.recall(job, context.fingerprints, report)) {
            run_until_undisturbed(job, context, report);
        }
        if (report.outputs.empty() && !report.summary.reason.empty()) {
            report.status = Status::left_alone;
        }
    });
    if (!job.settings->config.empty()) {
        report.reads.push_back(job.settings->config);
    }
    apply_limits(context.options.limits, report);
    return report;
}

} // namespace leafwrap
