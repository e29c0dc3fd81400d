#pragma once

#include "factors.hpp"
#include "native.hpp"

/// Changes to the node tree that leave every triangle where it is in the scene's space.
namespace leafwrap::assimp {

/// Has the root take an imported FBX to metres with Y up, as other importers' roots do.
void settle_fbx_space(aiScene& scene);

/// Folds the `$AssimpFbx$` nodes that stand for pivots into the real ones, unless they move.
void fold_pivot_nodes(aiScene& scene);

/// Puts parents above each node whose transform takes several plain_factors. A scene that is
/// animated or skinned stays as it is, since keys and bones go by its nodes.
void factor_transforms(aiScene& scene, Rotations rotations);

/// Arranges the tree for the FBX exporter, which skips the root, gives a node one mesh, and takes
/// its unit from the scene's metadata.
void arrange_for_fbx(aiScene& scene);

/// Gives each placement a mesh of its own in the scene's space, named after its node. Each node
/// gets the identity.
void flatten_nodes(aiScene& scene);

} // namespace leafwrap::assimp
