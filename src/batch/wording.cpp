#include "leafwrap/batch/wording.hpp"

#include <fmt/ranges.h>

namespace leafwrap {

std::string_view name_of(Role role) {
    constexpr std::array names{"foliage", "wood", "other", "billboard", "collider", "excluded"};
    return names.at(static_cast<std::size_t>(role));
}

std::string grouped(std::size_t number) {
    constexpr std::size_t thousand = 1000;
    return number < thousand
               ? std::to_string(number)
               : fmt::format("{},{:03}", grouped(number / thousand), number % thousand);
}

std::string counted(std::size_t number, std::string_view one, std::string_view many) {
    if (number == 1 || many.empty()) {
        return fmt::format("{} {}{}", grouped(number), one, number == 1 ? "" : "s");
    }
    return fmt::format("{} {}", grouped(number), many);
}

std::string describe_lods(const PlantMeasures& plant) {
    std::vector<std::string> counts;
    counts.reserve(plant.lod_triangles.size());
    for (const std::size_t triangles : plant.lod_triangles) {
        counts.push_back(grouped(triangles));
    }
    return fmt::to_string(fmt::join(counts, " / "));
}

std::string describe_proxy_checks(const PlantMeasures& plant) {
    std::vector<std::string> phrases;
    if (plant.rays > 0) {
        phrases.push_back(fmt::format("{:.0f}% of rays missed", plant.missed_percent()));
    }
    const auto add = [&](std::size_t count, std::string_view fault) {
        if (count > 0) {
            phrases.push_back(counted(count, fmt::format("{} triangle", fault)));
        }
    };
    add(plant.degenerate, "degenerate");
    add(plant.flipped, "flipped");
    add(plant.self_intersecting, "self-intersecting");
    if (plant.proxy_faults() == 0) {
        phrases.emplace_back("no faults");
    }
    return fmt::to_string(fmt::join(phrases, ", "));
}

std::vector<std::string> describe_changes(const BakeSummary& summary) {
    std::vector<std::string> phrases = summary.channels;
    const auto add = [&](std::size_t FileChanges::*count, std::string_view one,
                         std::string_view many, std::string_view fate) {
        std::size_t total = 0;
        for (const FileChanges& file : summary.files) {
            total += file.*count;
        }
        if (total > 0) {
            phrases.push_back(fmt::format("{} {}", counted(total, one, many), fate));
        }
    };
    add(&FileChanges::triangles_added, "back-face triangle", {}, "added");
    add(&FileChanges::materials_single_sided, "material", {}, "made single-sided");
    add(&FileChanges::vertices_split, "vertex", "vertices", "split at tangent seams");
    add(&FileChanges::meshes_copied, "instanced mesh", "instanced meshes", "copied");
    return phrases;
}

} // namespace leafwrap
