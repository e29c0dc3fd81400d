#include "leafwrap/plants/survey.hpp"

#include "leafwrap/core/glob.hpp"
#include "leafwrap/plants/lod_name.hpp"

#include <algorithm>

namespace leafwrap {
namespace {
bool any_matches(const Scene& scene, std::size_t part, std::size_t slot,
                 const std::vector<std::string>& globs) {
    const Part& placed = scene.parts[part];
    return std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
        return name_matches(glob, scene.nodes[placed.node].name) ||
               name_matches(glob, scene.meshes[placed.mesh].name) ||
               name_matches(glob, scene.materials[placed.materials[slot]].name);
    });
}
} // namespace

bool is_left_out(const Scene& scene, std::size_t part, std::size_t slot,
                 const SurveyOptions& options) {
    return any_matches(scene, part, slot, options.exclude) ||
           any_matches(scene, part, slot, {"ucx_*", "*collider*"});
}

std::vector<int> part_lods(const Source& source) {
    std::vector<int> lods;
    for (const Part& part : source.scene.parts) {
        const auto name = parse_lod_name(source.scene.nodes[part.node].name);
        lods.push_back(source.lod.value_or(name ? name->level : 0));
    }
    return lods;
}

Survey survey(std::span<const Source> sources, const SurveyOptions& options) {
    const std::vector<std::string> globs =
        options.foliage.empty()
            ? std::vector<std::string>{"*leaf*", "*leav*", "*foliage*", "*grass*"}
            : options.foliage;
    Survey result;
    Plant plant{.name = "plant"};
    for (std::size_t source = 0; source < sources.size(); ++source) {
        const Scene& scene = sources[source].scene;
        const std::vector<int> lods = part_lods(sources[source]);
        result.parts.emplace_back(scene.parts.size());
        for (std::size_t part = 0; part < scene.parts.size(); ++part) {
            const Part& placed = scene.parts[part];
            const Mesh& mesh = scene.meshes[placed.mesh];
            std::vector<Leaf> kinds;
            for (std::size_t slot = 0; slot < placed.materials.size(); ++slot) {
                kinds.push_back(any_matches(scene, part, slot, globs) &&
                                        !is_left_out(scene, part, slot, options)
                                    ? Leaf::open
                                    : Leaf::none);
            }
            PartSurvey& found = result.parts[source][part];
            found.lod = lods[part];
            if (std::count(kinds.begin(), kinds.end(), Leaf::open) == 0) {
                plant.wood.push_back({source, part, found.lod});
                continue;
            }
            Buffer<Leaf> leaves(mesh.triangles.size());
            for (std::size_t i = 0; i < leaves.size(); ++i) {
                leaves[i] = kinds[mesh.slot(i)];
                for (const std::uint32_t vertex : mesh.triangles[i]) {
                    if (leaves[i] != Leaf::none && found.lod == 0) {
                        plant.bounds.extend(placed.to_scene *
                                            mesh.positions[vertex].cast<double>());
                    }
                }
            }
            found.leaves = std::move(leaves);
            found.plant = 0;
            plant.foliage.push_back({source, part, found.lod});
        }
    }
    if (!plant.foliage.empty()) {
        result.plants.push_back(plant);
    }
    return result;
}

} // namespace leafwrap
