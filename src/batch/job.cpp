#include "leafwrap/batch/job.hpp"

#include "leafwrap/batch/discovery.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>

namespace leafwrap {
namespace {

/// To hundredths, which is all that the measures mean.
double rounded(float angle) { return std::round(angle * 100.0) / 100; }

PlantMeasures measures_of(const PlantReport& plant, const Plant& surveyed) {
    const ProxyReport& proxy = plant.proxy;
    return {.name = plant.name,
            .preset = plant.preset,
            .proxy = plant.proxy_kind,
            .instances = surveyed.instances,
            .lod_triangles = plant.lod_triangles,
            .lod_angle = rounded(plant.lod_angle),
            .seam = rounded(plant.seam),
            .rays = plant.proxy_kind == "shell" ? proxy.surface.positions.size() : 0,
            .missed_rays = proxy.missed_rays.size(),
            .degenerate = proxy.degenerate.size(),
            .flipped = proxy.flipped.size(),
            .self_intersecting = proxy.self_intersecting.size()};
}

std::vector<std::string> channels_of(const BakeResult& result) {
    constexpr std::string_view lanes = "rgba";
    std::vector<std::string> channels;
    for (const PackedChannel& packed : result.packed) {
        Target target{.set = packed.set};
        if (packed.color_channels) {
            target.lanes = {lanes[(*packed.color_channels)[0]], lanes[(*packed.color_channels)[1]]};
        }
        channels.push_back(fmt::format("{} normals in {}", packed.content, target.describe()));
    }
    if (result.occlusion) {
        channels.push_back(fmt::format("occlusion in colour set {}", result.occlusion->set));
    }
    return channels;
}

} // namespace

void for_each_job(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_jobs = [&](std::size_t /*worker*/) {
        for (std::size_t index = next++; index < count; index = next++) {
            // A thread that waits within its job takes no other, but idle ones may help it.
            tbb::this_task_arena::isolate([&] { work(index); });
        }
    };
    const std::size_t workers =
        std::min<std::size_t>(count, tbb::this_task_arena::max_concurrency());
    tbb::parallel_for(std::size_t{0}, workers, take_jobs, tbb::simple_partitioner());
}

void check_inputs(const Job& job) {
    for (const AssetFile& file : job.files) {
        std::error_code error;
        if (!fs::exists(file.input(), error) && !error) {
            throw FileError(file.input(), Error::Kind::input,
                            "there is no such file or folder; check the path");
        }
        if (file.route != AssetFile::Route::raw && !has_model_extension(file.relative) &&
            job.settings->action != Action::skip) {
            throw FileError(file.input(), Error::Kind::input,
                            "is in no known model format; export it as glTF, FBX or OBJ, or "
                            "describe it with --layout");
        }
    }
}

OpenAsset open_asset(const Job& job, const std::shared_ptr<InputLog>& log) {
    const Settings& settings = *job.settings;
    OpenAsset open;
    for (const AssetFile& file : job.files) {
        open.files.push_back(load_file(file, settings.layout.get(), log));
        open.asset.sources.push_back(make_source(open.files.back(), log));
    }
    if (!settings.options.proxy_file.empty()) {
        open.asset.own_proxy = load_proxy(from_utf8(settings.options.proxy_file), log);
    }
    return open;
}

bool found_nothing(const BakeResult& result) {
    return std::all_of(result.files.begin(), result.files.end(), [](const FileResult& file) {
        return file.state == FileResult::State::nothing;
    });
}

FileError nothing_found(const Job& job, const BakeResult& result) {
    std::string message =
        "no foliage was found; name the leaves with --foliage GLOB (`leafwrap inspect` lists the "
        "parts)";
    if (job.settings->action == Action::outline) {
        message = "has no mesh to outline; check the file, and --exclude";
    } else if (!job.settings->options.survey.foliage.empty()) {
        message = "no foliage matches --foliage; `leafwrap inspect` lists the parts' names";
    } else if (!result.notes.empty()) {
        message += ". " + result.notes.front();
    }
    return {job.lead().input(), Error::Kind::input, message};
}

BakeSummary summarize(const Job& job, const BakeResult& result) {
    BakeSummary summary{.channels = channels_of(result), .notes = result.notes};
    if (found_nothing(result)) {
        summary.reason = job.settings->action == Action::outline ? "no mesh" : "no foliage";
    }
    for (std::size_t index = 0; index < result.files.size(); ++index) {
        const FileResult& file = result.files[index];
        summary.files.push_back({file.triangles_baked, file.triangles_added, file.vertices_split,
                                 file.meshes_copied, file.materials_single_sided});
        if (file.state == FileResult::State::no_reference) {
            summary.notes.push_back(fmt::format("{} was baked from a more detailed LOD that is not "
                                                "beside it, so it is left as it is.",
                                                utf8(job.files[index].relative.filename())));
        }
    }
    for (std::size_t index = 0; index < result.plants.size(); ++index) {
        summary.plants.push_back(measures_of(result.plants[index], result.survey.plants[index]));
    }
    return summary;
}

AssetReport start_report(const Job& job) {
    AssetReport report{.lead = {job.lead().input(), job.lead().output},
                       .action = action_names().at(static_cast<std::size_t>(job.settings->action)),
                       .species = job.settings->species};
    for (const AssetFile& file : job.files) {
        report.files.push_back({file.input(), file.output});
    }
    report.summary.files.resize(job.files.size());
    return report;
}

void report_failure_of(AssetReport& report, const std::function<void()>& work) {
    try {
        about(report.lead.input, work);
    } catch (const Error& error) {
        report.status = AssetReport::Status::failed;
        report.errors.emplace_back(error.what());
        report.wrong_call = error.kind() == Error::Kind::usage;
        report.changed.clear();
    }
}

} // namespace leafwrap
