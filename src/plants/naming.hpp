#pragma once

#include "leafwrap/plants/survey.hpp"
#include "lineage.hpp"

namespace leafwrap::plants {

/// What names say of one material of a part, from the most like foliage to the least.
enum class Hint : std::uint8_t {
    leaf,   ///< It is named as leaves.
    plant,  ///< It is named as a plant, or as a part that may be cards: "Oak", "Branch".
    nearby, ///< Its texture, a group or the file is.
    none,
    wary,    ///< It belongs to a character, or to something else that is no plant.
    setting, ///< It is named as a pot, a rock or the ground.
    wood,
    foreign, ///< It is named as other cards: hair, smoke.
};

struct Naming {
    Hint hint = Hint::none;
    /// Excluded, a collider or a billboard, whatever its shape.
    std::optional<Role> barred;
    /// Of its material, mesh and node together.
    Words words;
    /// Only its material, which may be an atlas that wood uses too, is named as leaves.
    bool by_material = false;
};

/// Reads the names of one file.
class Namer {
public:
    Namer(const Source& source, const std::vector<Lineage>& lineages, const SurveyOptions& options);

    /// `sole` says that the node has no other material, so that its name can mean nothing else.
    Naming name(const Part& part, std::size_t material, bool sole) const;

private:
    const Scene& scene_;
    const std::vector<Lineage>& lineages_;
    const SurveyOptions& options_;
    Words file_;
    std::vector<Words> meshes_;
    std::vector<Words> materials_;
    std::vector<Words> images_;
    bool has_skeleton_ = false;
};

/// Whether a glob matches the name of a part's node, its mesh or one of its materials.
bool any_matches(std::span<const std::string> globs, const Scene& scene, const Part& part,
                 std::size_t material);

} // namespace leafwrap::plants
