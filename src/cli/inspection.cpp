#include "inspection.hpp"

#include "leafwrap/batch/job.hpp"
#include "leafwrap/batch/wording.hpp"
#include "leafwrap/pipeline/inspect.hpp"
#include "verbs.hpp"

#include <nlohmann/json.hpp>

namespace leafwrap::cli {
namespace {

constexpr int inspection_version = 1;

Json describe_plant(const Plant& plant, const PlantChoice& choice) {
    std::set<int> lods;
    for (const Member& member : plant.foliage) {
        lods.insert(member.lod);
    }
    const Vec3d size = plant.bounds.sizes();
    return {{"name", plant.name},           {"preset", choice.preset},
            {"proxy", choice.proxy_kind},   {"lods", lods},
            {"instances", plant.instances}, {"size", {size.x(), size.y(), size.z()}}};
}

Json describe_part(const Scene& scene, const Part& part, const PartSurvey& survey,
                   const PartInspection& inspection) {
    constexpr std::array normal_states{"none", "plain", "custom", "baked"};
    Json json{{"node", scene.nodes[part.node].name},
              {"mesh", scene.meshes[part.mesh].name},
              {"lod", survey.lod},
              {"plant", survey.plant ? Json(*survey.plant) : Json()},
              {"normals", normal_states.at(static_cast<std::size_t>(inspection.normals))},
              {"findings", Json::array()},
              {"channels", Json::array()}};
    for (const Finding& finding : survey.findings) {
        json["findings"].push_back({{"material", scene.materials[finding.material].name},
                                    {"role", name_of(finding.role)},
                                    {"triangles", finding.triangles},
                                    {"evidence", finding.evidence}});
    }
    for (const ChannelUse& use : inspection.channels) {
        json["channels"].push_back(
            {{"channel", use.channel}, {"name", use.name}, {"holds", use.holds}});
    }
    return json;
}

Json describe_settings(const Settings& settings) {
    Json json = Json::object();
    for (const OptionSpec& option : option_table()) {
        if (settings.action != Action::outline || option.for_outline) {
            const auto given = settings.given.find(option.name);
            json[option.name] = {
                {"value", option.get(settings.options)},
                {"origin", given == settings.given.end() ? "default" : given->second.origin}};
        }
    }
    return json;
}

void describe_asset(const Job& job, Json& json) {
    check_inputs(job);
    if (job.settings->action == Action::skip) {
        return;
    }
    const Asset asset = open_asset(job, std::make_shared<InputLog>()).asset;
    const Inspection inspection = inspect(asset, job.settings->options);
    for (std::size_t plant = 0; plant < inspection.plants.size(); ++plant) {
        json["plants"].push_back(
            describe_plant(inspection.survey.plants[plant], inspection.plants[plant]));
    }
    for (std::size_t file = 0; file < asset.sources.size(); ++file) {
        const Scene scene = without_bake(asset.sources[file].scene);
        Json parts = Json::array();
        for (std::size_t part = 0; part < scene.parts.size(); ++part) {
            parts.push_back(describe_part(scene, scene.parts[part],
                                          inspection.survey.parts[file][part],
                                          inspection.parts[file][part]));
        }
        json["files"].push_back({{"path", utf8(job.files[file].input())},
                                 {"stamped", !asset.sources[file].scene.stamp.empty()},
                                 {"parts", std::move(parts)}});
    }
    json["notes"] = inspection.survey.doubts;
}

Json describe(const Job& job) {
    AssetReport report = start_report(job);
    Json json{{"input", utf8(report.lead.input)},
              {"action", report.action},
              {"species", report.species},
              {"config", utf8(job.settings->config)},
              {"plants", Json::array()},
              {"files", Json::array()},
              {"notes", Json::array()}};
    report_failure_of(report, [&] { describe_asset(job, json); });
    json["errors"] = report.errors;
    json["settings"] = describe_settings(*job.settings);
    return json;
}

} // namespace

int run_inspect(const Arguments& arguments, Console& console) {
    const Plan plan = make_plan(arguments.plan);
    std::vector<Json> assets(plan.jobs.size());
    for_each_job(assets.size(),
                 [&](std::size_t index) { assets[index] = describe(plan.jobs[index]); });

    std::vector<std::string> errors = plan.errors;
    std::string tables;
    for (const Json& asset : assets) {
        if (!asset["errors"].empty()) {
            errors.push_back(asset["errors"].front());
        } else if (!arguments.json) {
            tables.append(tables.empty() ? "" : "\n")
                .append(inspection_tables(asset, console.is_verbose()));
        }
    }
    // Names need not be UTF-8. Escaping all but ASCII keeps control characters off the terminal.
    print_data(arguments.json
                   ? Json{{"version", inspection_version}, {"assets", std::move(assets)}}.dump(
                         2, ' ', true, Json::error_handler_t::replace) +
                         '\n'
                   : tables);
    for (const std::string& warning : plan.warnings) {
        console.warning(warning);
    }
    for (const std::string& error : errors) {
        console.error(error);
    }
    return errors.empty() ? 0 : exit_failed;
}

} // namespace leafwrap::cli
