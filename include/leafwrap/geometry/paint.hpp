#pragma once

#include "leafwrap/core/scene.hpp"

namespace leafwrap {

/// A place on a mesh.
struct MeshPoint {
    std::uint32_t triangle = 0;
    /// The weights of the triangle's second and third corners.
    Vec2 weights = Vec2::Zero();
};

/// A vertex channel's value within a triangle.
template <class T>
T interpolate(const Array<T>& values, const Triangle& corners, const Vec2& weights) {
    return (1 - weights.sum()) * values[corners[0]] + weights.x() * values[corners[1]] +
           weights.y() * values[corners[2]];
}

/// One material as it lies on one mesh: its colour, and the holes that its alpha cuts.
class Paint {
public:
    /// Opaque and white.
    Paint() = default;
    /// The images are `source`'s. One that is missing, or has no UVs to place it, is left out.
    Paint(const Source& source, const Mesh& mesh, const Material& material);

    bool has_holes() const { return opacity_ != nullptr; }
    bool has_color_image() const { return color_ != nullptr; }

    bool is_hole(const MeshPoint& point) const;
    /// Linear RGB.
    Vec3 color(const MeshPoint& point) const;

    /// What another renderer needs to draw the same. Either image may be null.
    const std::shared_ptr<const Texture>& color_image() const { return color_; }
    const std::shared_ptr<const Texture>& opacity_image() const { return opacity_; }
    std::size_t opacity_channel() const { return opacity_channel_; }
    /// From 0 to 255: less opacity is a hole.
    float cutoff() const { return cutoff_; }
    /// Where a vertex lies on the images, if there are any.
    Vec2 image_place(std::uint32_t vertex) const { return to_image_ * uvs_[vertex].homogeneous(); }

private:
    const std::array<std::uint8_t, 4>& texel(const Texture& texture, const MeshPoint& point) const;

    Array<Triangle> triangles_;
    Array<Vec2> uvs_;
    /// From (u, v, 1) to shares of an image's width and height, from its top left.
    Eigen::Matrix<float, 2, 3> to_image_ = Eigen::Matrix<float, 2, 3>::Identity();
    Vec3 tint_ = Vec3::Ones();
    std::shared_ptr<const Texture> color_;
    std::shared_ptr<const Texture> opacity_;
    std::size_t opacity_channel_ = 3;
    float cutoff_ = 0;
};

/// Between an 8-bit sRGB value and linear light from 0 to 1.
float from_srgb(std::uint8_t value);
std::uint8_t to_srgb(float light);

} // namespace leafwrap
