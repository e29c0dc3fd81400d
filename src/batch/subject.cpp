#include "leafwrap/batch/job.hpp"
#include "leafwrap/batch/previews.hpp"
#include "leafwrap/batch/wording.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace leafwrap {
namespace {

std::string shell_word(std::string_view word) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("+,-./:=_").find(letter) != std::string::npos;
    };
    if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) {
        return std::string(word);
    }
    std::string quoted = "'";
    for (const char letter : word) {
        quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    }
    return quoted + '\'';
}

/// The role of most of the triangles that are not foliage, or else foliage.
Role main_role(const PartSurvey& part) {
    const Finding* largest = nullptr;
    for (const Finding& finding : part.findings) {
        if (finding.role != Role::foliage &&
            (largest == nullptr || finding.triangles > largest->triangles)) {
            largest = &finding;
        }
    }
    if (largest != nullptr) {
        return largest->role;
    }
    return part.leaves.empty() ? Role::other : Role::foliage;
}

std::vector<Subject::Label> surveyed_labels(const std::vector<PartSurvey>& parts) {
    std::vector<Subject::Label> labels;
    // Instances share their leaves, and so the mask.
    std::map<const Leaf*, Array<std::uint8_t>> masks;
    for (const PartSurvey& part : parts) {
        const Role role = main_role(part);
        labels.push_back({part.lod, part.plant, std::string(name_of(role))});
        if (role == Role::foliage || part.leaves.empty()) {
            continue;
        }
        Array<std::uint8_t>& mask = masks[part.leaves.data()];
        if (mask.empty()) {
            Buffer<std::uint8_t> values(part.leaves.size());
            std::transform(part.leaves.begin(), part.leaves.end(), values.begin(),
                           [](Leaf leaf) { return leaf == Leaf::none ? 0 : 1; });
            mask = std::move(values);
        }
        labels.back().foliage = mask;
    }
    return labels;
}

/// An outline bake surveys nothing.
std::vector<Subject::Label> plain_labels(const Source& source, const SurveyOptions& options) {
    std::vector<Subject::Label> labels;
    for (const int lod : part_lods(source)) {
        const std::size_t part = labels.size();
        Role role = is_left_out(source.scene, part, 0, options) ? Role::excluded : Role::other;
        role = is_left_out(source.scene, part, 0, {}) ? Role::collider : role;
        labels.push_back({.lod = lod, .role = std::string(name_of(role))});
    }
    return labels;
}

Subject::PlantInfo plant_info(const PlantReport& plant) {
    const ProxyReport& proxy = plant.proxy;
    std::set<std::uint32_t> faulty;
    for (const auto* triangles : {&proxy.degenerate, &proxy.flipped, &proxy.self_intersecting}) {
        faulty.insert(triangles->begin(), triangles->end());
    }
    return {
        plant.name, plant.preset, proxy.surface, proxy.missed_rays, {faulty.begin(), faulty.end()}};
}

/// Those of the plant with the worst seam, and what the files gained.
std::vector<std::pair<std::string, std::string>> measures_of(const BakeSummary& summary) {
    std::vector<std::pair<std::string, std::string>> measures;
    const auto plant =
        std::max_element(summary.plants.begin(), summary.plants.end(),
                         [](const auto& a, const auto& b) { return a.seam < b.seam; });
    if (summary.plants.size() > 1) {
        measures.emplace_back("Plants", grouped(summary.plants.size()));
        measures.emplace_back("Worst seam", plant->name);
    }
    if (plant != summary.plants.end()) {
        measures.emplace_back("Preset", plant->preset);
        measures.emplace_back("Proxy", plant->proxy);
        measures.emplace_back("Leaf triangles", describe_lods(*plant));
        measures.emplace_back("Seam", fmt::format("{:.0f}°", plant->seam));
        if (plant->lod_triangles.size() > 1) {
            measures.emplace_back("Angle between LODs", fmt::format("{:.1f}°", plant->lod_angle));
        }
        measures.emplace_back("Proxy checks", describe_proxy_checks(*plant));
    }
    if (const std::vector<std::string> changes = describe_changes(summary); !changes.empty()) {
        measures.emplace_back("Changes", fmt::to_string(fmt::join(changes, ", ")));
    }
    return measures;
}

} // namespace

std::string command_for(const Job& job) {
    // No folder of the artist's machine, since previews are passed around.
    const std::string name = utf8(job.lead().relative);
    std::string command = fmt::format("leafwrap {} {} -o baked",
                                      job.settings->action == Action::outline ? "outline" : "bake",
                                      shell_word(name.starts_with('-') ? "./" + name : name));
    for (const auto& [flag, setting] : job.settings->given) {
        const OptionSpec& option = *find_option(flag);
        for (const std::string& item : setting.items) {
            const bool is_toggle = option.kind == OptionSpec::Kind::toggle;
            const fs::path path = is_path_item(option, item) ? from_utf8(item) : "";
            if (is_toggle && item == "true") {
                command += " --" + flag;
            } else if (!is_toggle) {
                command +=
                    fmt::format(" --{} {}", flag,
                                shell_word(path.is_absolute() ? utf8(path.filename()) : item));
            }
        }
    }
    const bool needs_format = job.lead().route == AssetFile::Route::assimp &&
                              !job.settings->given.contains("format") &&
                              !job.settings->given.contains("writer");
    return needs_format ? command + " --format glb" : command;
}

Subject make_subject(const Job& job, const Asset& asset, const BakeResult& result) {
    Subject subject{.title = utf8(job.lead().relative),
                    .command = command_for(job),
                    .measures = measures_of(summarize(job, result)),
                    .packed = result.packed,
                    .occlusion = result.occlusion};
    for (std::size_t index = 0; index < asset.sources.size(); ++index) {
        Source before = asset.sources[index];
        Scene after = apply(before.scene, result.files[index].edits);
        before.scene = without_bake(before.scene);
        std::vector<Subject::Label> labels =
            result.survey.parts.empty() ? plain_labels(before, job.settings->options.survey)
                                        : surveyed_labels(result.survey.parts[index]);
        subject.files.push_back({std::move(before), std::move(after), std::move(labels)});
    }
    for (const PlantReport& plant : result.plants) {
        subject.plants.push_back(plant_info(plant));
    }
    return subject;
}

} // namespace leafwrap
