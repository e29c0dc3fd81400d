#include "leafwrap/pipeline/inspect.hpp"

#include "channels.hpp"
#include "leafwrap/core/error.hpp"
#include "leafwrap/geometry/custom_normals.hpp"
#include "leafwrap/pipeline/presets.hpp"
#include "selection.hpp"

namespace leafwrap {
namespace {

using pipeline::Past;

NormalState normal_state(const Mesh& mesh, const Array<Leaf>& leaves, const Past* past) {
    if (!mesh.normals.present()) {
        return NormalState::none;
    }
    if (past != nullptr && !past->record.wrapped.empty()) {
        return NormalState::baked;
    }
    Buffer<std::uint8_t> in_foliage(leaves.empty() ? 0 : mesh.positions.size(), 0);
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        in_foliage[mesh.triangles[i][0]] |= leaves[i] == Leaf::none ? 0 : 1;
    }
    return has_custom_normals(mesh, std::move(in_foliage)) ? NormalState::custom
                                                           : NormalState::plain;
}

/// What a bake put in a set, or else `otherwise`.
std::string contents(const Past* past, bool is_uv, std::size_t set, const std::string& otherwise) {
    std::string found;
    for (const Operation operation : operations) {
        const Work work = past != nullptr ? past->record.work[operation].value_or(Work{}) : Work{};
        for (const Claim& claim : work.claims) {
            if (claim.target.is_uv() == is_uv && claim.target.set == set) {
                found += (found.empty() ? "" : ", ") + claim.content +
                         (is_uv ? "" : " in " + claim.target.lanes);
            }
        }
    }
    return found.empty() ? otherwise : found;
}

std::vector<ChannelUse> channel_uses(const Mesh& stored, const Mesh& bare, const Past* past) {
    std::vector<ChannelUse> uses;
    uses.reserve(stored.tangent_sets.size() + stored.uv_sets.size() + stored.color_sets.size());
    for (std::size_t set = 0; set < stored.tangent_sets.size(); ++set) {
        uses.push_back({fmt::format("tangent{}", set), stored.tangent_sets[set].name(),
                        set < bare.tangent_sets.size() ? "data" : "generated"});
    }
    for (std::size_t set = 0; set < stored.uv_sets.size(); ++set) {
        uses.push_back({fmt::format("uv{}", set), stored.uv_sets[set].name(),
                        contents(past, true, set, set < bare.uv_sets.size() ? "data" : "padding")});
    }
    for (std::size_t set = 0; set < stored.color_sets.size(); ++set) {
        const char* own = set >= bare.color_sets.size()             ? "padding"
                          : pipeline::is_blank(bare, {set, "rgba"}) ? "blank"
                                                                    : "data";
        uses.push_back({fmt::format("color{}", set), stored.color_sets[set].name(),
                        contents(past, false, set, own)});
    }
    return uses;
}

} // namespace

Inspection inspect(const Asset& asset, const Options& options) {
    std::deque<pipeline::FileDraft> files;
    for (const Source& source : asset.sources) {
        files.emplace_back(source, Operation::wrap);
    }
    Inspection inspection{survey(
        pipeline::bare_sources(files, pipeline::upright_turn(options.stages.up)), options.survey)};
    for (const Plant& plant : inspection.survey.plants) {
        const Recipe recipe = choose_recipe(plant, options.stages);
        inspection.plants.push_back({recipe.preset_name(), recipe.proxy_name()});
    }
    for (std::size_t source = 0; source < files.size(); ++source) {
        const pipeline::History& history = files[source].history;
        std::map<std::size_t, PartInspection> by_mesh;
        auto& parts = inspection.parts.emplace_back();
        for (const Part& part : history.bare.parts) {
            const auto [entry, is_new] = by_mesh.try_emplace(part.mesh);
            if (is_new) {
                const Mesh& bare = history.bare.meshes[part.mesh];
                const auto found = history.meshes.find(part.mesh);
                const Past* past = found == history.meshes.end() ? nullptr : &found->second;
                entry->second = {
                    normal_state(bare, inspection.survey.parts[source][parts.size()].leaves, past),
                    channel_uses(asset.sources[source].scene.meshes[part.mesh], bare, past)};
            }
            parts.push_back(entry->second);
        }
    }
    return inspection;
}

} // namespace leafwrap
