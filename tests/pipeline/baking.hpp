#pragma once

#include "leafwrap/core/error.hpp"
#include "leafwrap/pipeline/bake.hpp"
#include "support/crowns.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {

/// The part and mesh of a random_tree's leaves.
constexpr std::size_t leaves = 1;

/// Options from flags as users type them, without the dashes: {{"proxy", "sphere"}}.
using Flags = std::vector<std::pair<std::string, std::string>>;
Options options_from(const Flags& flags);

BakeResult bake_scene(const Scene& scene, const Flags& flags = {},
                      Operation operation = Operation::wrap);

/// The scene as it would be read from the baked file.
Scene baked(const Scene& scene, const Flags& flags = {}, Operation operation = Operation::wrap);

/// A part's unit normals in the scene's space.
Array<Vec3> scene_normals(const Scene& scene, std::size_t part);

/// A digest of the stamp and of every mesh's vertices and triangles.
std::string content_digest(const Scene& scene);

inline auto is_refused_for(const std::string& cause) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(cause));
}

} // namespace leafwrap::test
