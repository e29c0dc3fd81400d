#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace leafwrap {

using Vec2 = Eigen::Vector2f;
using Vec3 = Eigen::Vector3f;
/// Unaligned, so that an array of them can be a window on a file.
using Vec4 = Eigen::Matrix<float, 4, 1, Eigen::DontAlign>;
using Box = Eigen::AlignedBox3f;

/// Placements are doubles: a plant may stand kilometres from the origin.
using Vec3d = Eigen::Vector3d;
using Box3d = Eigen::AlignedBox3d;
using Transform = Eigen::Transform<double, 3, Eigen::Affine, Eigen::DontAlign>;

/// Vertex indices, counter-clockwise from the front.
using Triangle = std::array<std::uint32_t, 3>;

constexpr float pi = std::numbers::pi_v<float>;
constexpr float radians(float angle) { return angle * (pi / 180); }
constexpr float degrees(float angle) { return angle * (180 / pi); }

/// Readers turn every file so that this is up.
inline Vec3 up() { return Vec3::UnitY(); }

/// `vector` at unit length, or `fallback` where it is zero or not finite.
inline Vec3 unit_or(const Vec3& vector, const Vec3& fallback) {
    const float squared = vector.squaredNorm();
    return std::isnormal(squared) ? Vec3(vector * (1 / std::sqrt(squared))) : fallback;
}

/// In radians, and accurate near 0 and pi. The vectors need not be unit.
inline float angle_between(const Vec3& a, const Vec3& b) {
    return std::atan2(a.cross(b).norm(), a.dot(b));
}

} // namespace leafwrap
