#include "lineage.hpp"

#include "leafwrap/core/glob.hpp"
#include "leafwrap/plants/lod_name.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>

namespace leafwrap::plants {
namespace {

std::size_t key_of(const std::string& text) { return std::hash<std::string>{}(text); }

/// The nodes, each after its parent.
std::vector<std::size_t> from_the_top(const std::vector<Node>& nodes) {
    std::vector<std::size_t> order;
    std::vector<bool> listed(nodes.size());
    for (std::size_t start = 0; start < nodes.size(); ++start) {
        const auto before = static_cast<std::ptrdiff_t>(order.size());
        for (std::optional node = start; node && !listed[*node]; node = nodes[*node].parent) {
            listed[*node] = true;
            order.push_back(*node);
        }
        std::reverse(order.begin() + before, order.end());
    }
    return order;
}

/// Splits "oak200" into "oak" and 200.
std::optional<LodName> split_size(std::string_view name) {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    int size = 0;
    if (std::from_chars(name.data() + digits, name.data() + name.size(), size).ec != std::errc()) {
        return std::nullopt;
    }
    return LodName{fold_case(name.substr(0, digits)), size};
}

/// Torque marks each level with an empty node, "detail500", and ends the names of its meshes with
/// the same size in pixels. Gives each size's level: the largest is the most detailed.
std::map<int, int> detail_levels(const Scene& scene, const std::vector<bool>& draws) {
    std::map<int, int> levels;
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        const auto marker = draws[node] ? std::nullopt : split_size(scene.nodes[node].name);
        if (marker && (marker->stem == "detail" || marker->stem == "node-detail")) {
            levels[marker->level] = 0;
        }
    }
    auto next = static_cast<int>(levels.size());
    for (auto& level : levels) {
        level.second = --next;
    }
    return levels;
}

std::optional<LodName> level_in_name(const std::string& name, const std::map<int, int>& details) {
    if (std::optional<LodName> lod = parse_lod_name(name); lod || details.empty()) {
        return lod;
    }
    const std::optional<LodName> sized = split_size(name);
    if (!sized || !details.contains(sized->level)) {
        return std::nullopt;
    }
    return LodName{sized->stem, details.at(sized->level)};
}

/// A bare "LOD1" or "Leaves_LOD1" belongs to what its parent names.
std::string family_name(const std::string& stem, const std::string& parent_owner) {
    const std::string owner = owner_name(stem);
    return owner.empty() ? parent_owner : owner;
}

} // namespace

std::vector<Lineage> trace_lineages(const Scene& scene) {
    std::vector<bool> draws(scene.nodes.size());
    for (const Part& part : scene.parts) {
        draws[part.node] = true;
    }
    const std::map<int, int> details = detail_levels(scene, draws);
    std::vector<Lineage> lineages(scene.nodes.size());
    for (const std::size_t index : from_the_top(scene.nodes)) {
        const Node& node = scene.nodes[index];
        Lineage& lineage = lineages[index];
        if (node.parent) {
            lineage = lineages[*node.parent];
            lineage.above.add(lineage.own);
            lineage.groups.add(draws[*node.parent] ? Words() : lineage.own);
        }
        const std::optional<LodName> lod = level_in_name(node.name, details);
        if (node.lod) {
            const std::size_t group = key_of(fmt::format("group {}", node.lod->group));
            lineage.declared = {node.lod->level, group, group};
        } else if (lod) {
            lineage.named = {lod->level,
                             key_of(fmt::format("{}/{}", node.parent.value_or(-1), lod->stem)),
                             key_of(family_name(lod->stem, lineage.owner))};
        }
        lineage.own = read_words(node.name);
        lineage.owner = owner_name(lod ? lod->stem : node.name);
        if (!lineage.owner.empty() && (lod || lineage.own.names_plant())) {
            lineage.title = index;
        }
    }
    return lineages;
}

std::vector<Level> find_levels(const Source& source, const std::vector<Lineage>& lineages) {
    const Scene& scene = source.scene;
    std::vector<Level> levels;
    for (const Part& part : scene.parts) {
        const Node& node = scene.nodes[part.node];
        const Lineage& lineage = lineages[part.node];
        if (lineage.declared) {
            levels.push_back(*lineage.declared);
            continue;
        }
        // With no level in its name, "Oak" is the first level of "Oak_LOD1".
        const std::optional<LodName> mesh = parse_lod_name(scene.meshes[part.mesh].name);
        const std::string stem = mesh ? mesh->stem : fold_case(node.name);
        Level level = lineage.named.value_or(Level{
            mesh ? mesh->level : 0, key_of(fmt::format("{}/{}", node.parent.value_or(-1), stem)),
            key_of(mesh ? owner_name(stem) : lineage.owner)});
        if (source.lod) {
            level = {*source.lod, key_of(source.name) + level.chain, level.family};
        }
        levels.push_back(level);
    }
    return levels;
}

} // namespace leafwrap::plants
