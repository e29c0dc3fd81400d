#pragma once

#include "leafwrap/formats/assimp/assimp.hpp"
#include "support/scratch.hpp"

namespace leafwrap::test {

/// A small tree whose leaves have tangents, two UV sets and colours, and are turned, stretched,
/// mirrored and moved.
Scene placed_tree();

/// A quad from the origin to (1, 0, 2), in centimetres with Z up, and its texture's path.
std::string collada_card(const std::string& texture);

/// Reads a file of the scratch folder, which is also the root.
std::unique_ptr<Document> convert(const Scratch& scratch, const std::string& name,
                                  const std::string& extension);

/// Writes the document as `name`, with its MTL or buffer.
void save(const Scratch& scratch, const std::string& name, const Document& document,
          const Edits& edits = {});

/// Reads a file with our own reader if there is one, and else through Assimp.
Scene load(const Scratch& scratch, const std::string& name);

/// A triangle's corner in the scene's space, with V up. What a mesh lacks is zero.
struct Corner {
    Vec3 position;
    Vec3 facing;
    Vec3 normal;
    Vec4 tangent;
    std::array<Vec2, 2> uvs;
    Vec4 color;
};
std::vector<Corner> corners_of(const Scene& scene);

/// The corner that is nearest in position and facing.
const Corner& nearest(const std::vector<Corner>& corners, const Corner& to);

} // namespace leafwrap::test
