#include "leafwrap/batch/report.hpp"

#include "leafwrap/pipeline/bake.hpp"
#include "summary_json.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

using Json = nlohmann::json;
using Status = AssetReport::Status;

constexpr int report_version = 1;

template <class Paths>
Json path_list(const Paths& paths) {
    Json list = Json::array();
    for (const fs::path& path : paths) {
        list.push_back(utf8(path));
    }
    return list;
}

Json asset_json(const AssetReport& asset) {
    Json json = asset.summary;
    json["input"] = utf8(asset.lead.input);
    json["status"] = name_of(asset.status);
    json["action"] = asset.action;
    json["species"] = asset.species;
    json["errors"] = asset.errors;
    for (std::size_t index = 0; index < asset.files.size(); ++index) {
        const AssetReport::File& file = asset.files[index];
        const bool has_output = !file.output.empty() && asset.status != Status::left_alone;
        json["files"][index]["input"] = utf8(file.input);
        json["files"][index]["output"] = has_output ? Json(utf8(file.output)) : Json();
    }
    return json;
}

} // namespace

std::string_view name_of(Status status) {
    constexpr std::array<std::string_view, AssetReport::status_count> names{
        "baked", "copied", "unchanged", "left-alone", "stale", "failed"};
    return names.at(static_cast<std::size_t>(status));
}

std::size_t RunReport::count(Status status) const {
    return std::count_if(assets.begin(), assets.end(),
                         [&](const AssetReport& asset) { return asset.status == status; });
}

std::set<fs::path> RunReport::changed() const {
    std::set<fs::path> paths;
    for (const AssetReport& asset : assets) {
        paths.insert(asset.changed.begin(), asset.changed.end());
    }
    return paths;
}

std::string report_json(const RunReport& report, std::string_view verb, int exit_status) {
    Json json{{"version", report_version},
              {"leafwrap", LEAFWRAP_VERSION},
              {"method", method_revision},
              {"command", verb},
              {"exit", exit_status},
              {"assets", Json::array()},
              {"changed", path_list(report.changed())},
              {"orphans", path_list(report.orphans)},
              {"pruned", path_list(report.pruned)},
              {"warnings", report.warnings},
              {"errors", report.errors}};
    for (std::size_t index = 0; index < AssetReport::status_count; ++index) {
        const auto status = static_cast<Status>(index);
        json["counts"][std::string(name_of(status))] = report.count(status);
    }
    for (const AssetReport& asset : report.assets) {
        json["assets"].push_back(asset_json(asset));
    }
    return json_text(json, 2);
}

void apply_limits(const MeasureLimits& limits, AssetReport& asset) {
    for (const PlantMeasures& plant : asset.summary.plants) {
        const auto check = [&](std::string_view measure, double value,
                               std::optional<double> limit) {
            if (limit && value > *limit) {
                asset.status = Status::failed;
                asset.errors.push_back(fmt::format(
                    "{}: plant \"{}\" measures {:.4g}, past --max-{} {}; try another --proxy, or "
                    "raise the limit",
                    utf8(asset.lead.input), plant.name, value, measure, *limit));
            }
        };
        check("seam", plant.seam, limits.seam);
        check("lod-angle", plant.lod_angle, limits.lod_angle);
        check("missed-rays", plant.missed_percent(), limits.missed_percent);
        check("proxy-faults", plant.proxy_faults(), limits.proxy_faults);
    }
}

} // namespace leafwrap
