#include "leafwrap/plants/survey.hpp"

#include "chains.hpp"
#include "findings.hpp"
#include "leafwrap/core/error.hpp"
#include "roster.hpp"

namespace leafwrap {
namespace {

using namespace plants;

/// No direction survives a transform that flattens space.
void check_placement(const Item& item) {
    const Eigen::Matrix3d axes = item.placed().to_scene.linear();
    if (std::abs(axes.determinant()) <= 1e-12 * std::pow(axes.norm(), 3)) {
        fail(Error::Kind::input,
             "node '{}' has a singular transform (a scale of zero); give it a scale, or leave it "
             "out with --exclude",
             item.scene->nodes[item.placed().node].name);
    }
}

} // namespace

Survey survey(std::span<const Source> sources, const SurveyOptions& options) {
    const Inventory inventory(sources, options);
    Picker picker;
    const std::vector<Verdict> verdicts = judge(inventory, options, picker);
    const Leafages leafages = gather_leafages(inventory, verdicts);
    const bool has_foliage = std::any_of(leafages.begin(), leafages.end(),
                                         [](const auto& some) { return some != nullptr; });

    Survey result{.parts = std::vector<std::vector<PartSurvey>>(sources.size()),
                  .doubts = list_doubts(inventory, verdicts, options)};
    for (std::size_t index = 0; index < inventory.items.size(); ++index) {
        const Item& item = inventory.items[index];
        PartSurvey& part =
            result.parts[item.source].emplace_back(PartSurvey{.lod = item.level.number});
        for (std::size_t patch = item.first_patch; patch < item.end_patch; ++patch) {
            add_findings(inventory.patches[patch], verdicts[patch], has_foliage, part.findings);
        }
        if (leafages[index]) {
            check_placement(item);
            part.leaves = leafages[index]->leaves;
        }
    }
    if (has_foliage) {
        const Clumping clumps = find_clumps(inventory, verdicts, leafages);
        list_plants(inventory, clumps, chain_levels(inventory, clumps), result);
    }
    return result;
}

bool is_left_out(const Scene& scene, std::size_t part, std::size_t slot,
                 const SurveyOptions& options) {
    const Part& placed = scene.parts[part];
    const std::size_t material = placed.materials[slot];
    return any_matches(options.exclude, scene, placed, material) ||
           read_words(scene.nodes[placed.node].name).has(Word::collider) ||
           read_words(scene.meshes[placed.mesh].name).has(Word::collider) ||
           read_words(scene.materials[material].name).has(Word::collider);
}

std::vector<int> part_lods(const Source& source) {
    std::vector<int> lods;
    for (const Level& level : find_levels(source, trace_lineages(source.scene))) {
        lods.push_back(level.number);
    }
    return lods;
}

} // namespace leafwrap
