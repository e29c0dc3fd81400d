#pragma once

#include "leafwrap/core/math.hpp"

#include <vector>

namespace leafwrap::assimp {

enum class Rotations : bool { quaternions, euler_angles };

/// Transforms whose product is `transform`, each of which a node can state as a translation, a
/// rotation and a scale. That takes several for a shear, and for a rotation near the gimbal lock
/// of Euler angles, where Assimp's floats give wrong ones.
std::vector<Transform> plain_factors(const Transform& transform, Rotations rotations);

} // namespace leafwrap::assimp
