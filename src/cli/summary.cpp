#include "summary.hpp"

#include "leafwrap/batch/wording.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace leafwrap::cli {
namespace {

using Status = AssetReport::Status;

constexpr std::size_t most_listed = 8;

Color color_of(Status status) {
    if (status == Status::baked || status == Status::stale) {
        return status == Status::baked ? Color::green : Color::yellow;
    }
    return status == Status::failed ? Color::red : Color::dim;
}

std::string angles(double seam, double lod_angle, bool has_lods) {
    return fmt::format("seam {:.0f}°", seam) +
           (has_lods ? fmt::format(", LODs within {:.1f}°", lod_angle) : "");
}

/// A few words for a list of many assets, with the worst of the plants' measures.
std::string in_brief(const BakeSummary& summary) {
    std::vector<std::string> phrases = describe_changes(summary);
    PlantMeasures worst;
    bool has_lods = false;
    for (const PlantMeasures& plant : summary.plants) {
        worst.seam = std::max(worst.seam, plant.seam);
        worst.lod_angle = std::max(worst.lod_angle, plant.lod_angle);
        has_lods |= plant.lod_triangles.size() > 1;
    }
    if (!summary.plants.empty()) {
        phrases.insert(phrases.begin(),
                       {summary.plants.size() == 1 ? summary.plants.front().preset
                                                   : counted(summary.plants.size(), "plant"),
                        angles(worst.seam, worst.lod_angle, has_lods)});
    }
    return fmt::to_string(fmt::join(phrases, ", "));
}

std::string heading(const AssetReport& asset, bool with_output) {
    std::string text = utf8(asset.lead.input);
    const auto written = [&](const AssetReport::File& file) {
        return asset.lead.output.empty() || !file.output.empty();
    };
    if (const std::size_t files = std::count_if(asset.files.begin(), asset.files.end(), written);
        files > 1) {
        text += " and " + counted(files - 1, "LOD file");
    }
    if (with_output && !asset.lead.output.empty() && asset.lead.output != asset.lead.input &&
        asset.status != Status::left_alone) {
        text += " -> " + utf8(asset.lead.output);
    }
    return asset.species.empty() ? text : fmt::format("{} [{}]", text, asset.species);
}

} // namespace

Summary::Summary(const Arguments& arguments, std::size_t assets, Console& console)
    : arguments_(arguments), console_(console), assets_(assets) {
    console_.progress(0, assets_);
}

std::string Summary::label_of(Status status) const {
    if (status == Status::baked && arguments_.verb == Verb::preview) {
        return "shown";
    }
    return status == Status::left_alone ? "left alone" : std::string(name_of(status));
}

void Summary::add(const AssetReport& asset) {
    const bool detailed = assets_ == 1 || console_.is_verbose();
    const bool is_check = arguments_.verb == Verb::check;
    const bool is_news =
        asset.status != Status::unchanged && (!is_check || asset.status != Status::left_alone);
    for (const std::string& error : asset.errors) {
        console_.error(error);
    }
    if (asset.status != Status::failed && (detailed || is_news)) {
        const std::string remark = !asset.summary.reason.empty() || detailed || is_check
                                       ? asset.summary.reason
                                       : in_brief(asset.summary);
        console_.line(label_of(asset.status), color_of(asset.status),
                      heading(asset, detailed) + (remark.empty() ? "" : ": " + remark));
        if (detailed) {
            add_details(asset);
        }
        if (!is_check || console_.is_verbose()) {
            add_notes(asset);
        }
    }
    console_.progress(++done_, assets_);
}

void Summary::add_details(const AssetReport& asset) {
    const std::vector<PlantMeasures>& plants = asset.summary.plants;
    const auto detail = [&](std::string_view text) { console_.line("", Color::plain, text); };
    const std::size_t listed =
        console_.is_verbose() ? plants.size() : std::min(plants.size(), most_listed);
    for (const PlantMeasures& plant : std::span(plants).first(listed)) {
        detail(
            fmt::format("{}{}: {} preset, {} leaf triangles", plant.name,
                        plant.instances > 1 ? fmt::format(" ({} instances)", plant.instances) : "",
                        plant.preset, describe_lods(plant)));
        detail(fmt::format("  {}; {} proxy: {}",
                           angles(plant.seam, plant.lod_angle, plant.lod_triangles.size() > 1),
                           plant.proxy, describe_proxy_checks(plant)));
    }
    if (listed < plants.size()) {
        detail(fmt::format("and {}; --verbose lists them",
                           counted(plants.size() - listed, "more plant")));
    }
    std::size_t triangles = 0;
    for (const FileChanges& file : asset.summary.files) {
        triangles += file.triangles_baked;
    }
    if (plants.empty() && triangles > 0) {
        detail(counted(triangles, "triangle"));
    }
    if (const std::vector<std::string> changes = describe_changes(asset.summary);
        !changes.empty()) {
        detail(fmt::to_string(fmt::join(changes, ", ")));
    }
    std::vector<std::string> times;
    times.reserve(asset.times.size());
    for (const auto& [stage, seconds] : asset.times) {
        times.push_back(fmt::format("{} {:.1f} ms", stage, seconds * 1000));
    }
    if (console_.is_verbose() && !times.empty()) {
        console_.line("  time", Color::dim, fmt::to_string(fmt::join(times, ", ")));
    }
}

void Summary::add_notes(const AssetReport& asset) {
    for (const std::string& note : asset.summary.notes) {
        if (notes_.insert(note).second || console_.is_verbose()) {
            console_.line("  note", Color::yellow, note);
        } else {
            ++repeated_notes_;
        }
    }
}

std::string Summary::totals(const RunReport& report) const {
    std::vector<std::string> counts;
    for (std::size_t index = 0; index < AssetReport::status_count; ++index) {
        const auto status = static_cast<Status>(index);
        if (const std::size_t count = report.count(status); count > 0) {
            counts.push_back(fmt::format("{} {}", grouped(count), label_of(status)));
        }
    }
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start_;
    std::string text = fmt::format(
        "{} in {:.2f} s.", counts.empty() ? "No assets" : fmt::to_string(fmt::join(counts, ", ")),
        time.count());
    const std::set<fs::path> changed = report.changed();
    if (arguments_.run.mode == RunOptions::Mode::dry_run) {
        text += " Nothing was written.";
    } else if (arguments_.verb == Verb::check) {
        text += changed.empty()
                    ? ""
                    : fmt::format(" Run `leafwrap bake {}` with the same settings.",
                                  arguments_.plan.output.empty() ? "--in-place" : "-o OUT");
    } else if (!changed.empty()) {
        text += fmt::format(" Wrote {}.", changed.size() == 1 ? utf8(*changed.begin())
                                                              : counted(changed.size(), "file"));
    }
    return text;
}

void Summary::finish(const RunReport& report) {
    console_.progress(assets_, assets_);
    for (const fs::path& path : report.pruned) {
        console_.line("deleted", Color::yellow, utf8(path) + ": its source is gone");
    }
    for (const fs::path& path : report.orphans) {
        console_.warning(fmt::format("{}: its source is gone; delete it{}", utf8(path),
                                     arguments_.run.prune
                                         ? " yourself, as it is not known to be ours"
                                         : ", or bake with --prune"));
    }
    for (const std::string& warning : report.warnings) {
        console_.warning(warning);
    }
    for (const std::string& error : report.errors) {
        console_.error(error);
    }
    if (repeated_notes_ > 0) {
        console_.line(fmt::format("Notes that repeat are shown once; --verbose shows the other {}.",
                                  grouped(repeated_notes_)));
    }
    if (assets_ != 1 || report.count(Status::failed) == 0) {
        console_.line(totals(report));
    }
}

} // namespace leafwrap::cli
