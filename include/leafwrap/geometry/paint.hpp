#pragma once

#include "leafwrap/core/scene.hpp"

#include <map>
#include <tuple>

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

/// The holes that an image's opacity cuts.
struct Stencil {
    std::shared_ptr<const Texture> image;
    /// The channel that holds the opacity, and from 0 to 255 the least that is solid.
    std::size_t channel = 0;
    float cutoff = 0;
    /// For each pixel. Rays read this all over, and as bits it stays in the cache.
    std::vector<bool> holes;
    std::size_t hole_count = 0;
};

/// One material as it lies on one mesh: its colour, and the holes that its alpha cuts. Opaque and
/// white unless a Painter made it.
class Paint {
public:
    bool is_hole(const MeshPoint& point) const;
    /// Linear RGB.
    Vec3 color(const MeshPoint& point) const;

    /// Either may be null.
    const std::shared_ptr<const Texture>& color_image() const { return color_; }
    const std::shared_ptr<const Stencil>& stencil() const { return stencil_; }
    bool has_images() const { return color_ || stencil_; }
    /// Where a vertex lies on them, if there are any.
    Vec2 image_place(std::uint32_t vertex) const { return to_image_ * uvs_[vertex].homogeneous(); }

private:
    friend class Painter;

    std::size_t pixel_at(const Texture& texture, const MeshPoint& point) const;

    Array<Triangle> triangles_;
    Array<Vec2> uvs_;
    /// From (u, v, 1) to shares of an image's width and height, from its top left.
    Eigen::Matrix<float, 2, 3> to_image_ = Eigen::Matrix<float, 2, 3>::Identity();
    Vec3 tint_ = Vec3::Ones();
    std::shared_ptr<const Texture> color_;
    std::shared_ptr<const Stencil> stencil_;
};

/// Makes paints, which share one stencil for each image however many parts use it. The images are
/// `source`'s. One that is missing, or has no UVs to place it, is left out.
class Painter {
public:
    Paint paint(const Source& source, const Mesh& mesh, const Material& material);
    /// The holes alone, so that an opaque material's image is not decoded.
    Paint cutout(const Source& source, const Mesh& mesh, const Material& material);

private:
    /// Null if there are no holes.
    std::shared_ptr<const Stencil> stencil(const Source& source, const Material& material);

    /// By the image, whether it is only for opacity, and the cutoff.
    std::map<std::tuple<std::shared_ptr<const Texture>, bool, float>,
             std::shared_ptr<const Stencil>>
        stencils_;
};

/// Between an 8-bit sRGB value and linear light from 0 to 1.
float from_srgb(std::uint8_t value);
std::uint8_t to_srgb(float light);

} // namespace leafwrap
