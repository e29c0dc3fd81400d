#pragma once

#include "leafwrap/core/array.hpp"
#include "leafwrap/geometry/patches.hpp"

#include <functional>

namespace leafwrap {

/// Crown space is centred on a plant's foliage, with Y up, and its unit is the diagonal of the
/// foliage's bounds. Every stage works in it, so none depends on units or position.
Transform crown_space(const Box3d& bounds);

/// Takes one mesh between its object space and crown space, without losing precision when it is
/// modelled far from its origin.
class Placement {
public:
    Placement() = default;
    /// `to_crown` is not singular. `anchor` is any point of the mesh that lies in the crown.
    Placement(const Transform& to_crown, const Vec3& anchor);

    Vec3 point_to_crown(const Vec3& point) const { return linear_ * (point - anchor_) + offset_; }
    /// These two keep no length.
    Vec3 normal_to_crown(const Vec3& normal) const { return normals_in_ * normal; }
    Vec3 normal_to_object(const Vec3& normal) const { return normals_out_ * normal; }

private:
    Vec3 anchor_ = Vec3::Zero();
    Vec3 offset_ = Vec3::Zero();
    Eigen::Matrix3f linear_ = Eigen::Matrix3f::Identity();
    Eigen::Matrix3f normals_in_ = Eigen::Matrix3f::Identity();
    Eigen::Matrix3f normals_out_ = Eigen::Matrix3f::Identity();
};

/// The foliage triangles of one placed mesh.
struct Foliage {
    Array<Vec3> positions;
    Array<Triangle> triangles;
    Placement placement;

    /// In crown space.
    Corners corners(std::size_t triangle) const {
        const Triangle& at = triangles[triangle];
        return {placement.point_to_crown(positions[at[0]]),
                placement.point_to_crown(positions[at[1]]),
                placement.point_to_crown(positions[at[2]])};
    }
};

/// What a field is fitted to: the foliage of a plant's most detailed LOD.
struct Crown {
    std::vector<Foliage> foliage;
    /// Of the bounds, in crown space.
    Vec3 half_size = Vec3::Zero();

    std::size_t triangle_count() const;
};

/// A unit direction for every point of crown space. Safe to call from several threads.
using Field = std::function<Vec3(const Vec3&)>;

} // namespace leafwrap
