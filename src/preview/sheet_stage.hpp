#pragma once

#include "leafwrap/geometry/rays.hpp"
#include "leafwrap/preview/exhibit.hpp"

namespace leafwrap::sheet {

/// A camera with no perspective. In its space the picture runs from -1 to 1 in X and Y, and the
/// eye looks along -Z from beyond all that is drawn.
struct Camera {
    Transform from_scene = Transform::Identity();
    /// The rotation alone.
    Eigen::Matrix3f turn = Eigen::Matrix3f::Identity();
    float eye_z = 0;
    /// The point of the ground below the middle of what is drawn, and the radius that it covers.
    Vec3 foot = Vec3::Zero();
    float footprint = 1;
};

/// Frames all of an exhibit's levels alike, from a little above. `yaw` is in degrees from +Z.
Camera frame(const Subject& subject, const Exhibit& exhibit, float yaw);

/// What is seen at one place in the picture. Directions are unit, in the scene's space.
struct Sample {
    /// Linear, and without occlusion.
    Vec3 color = Vec3::Zero();
    Vec3 normal = up();
    /// The first packed direction that does not shade; the normal where there is none.
    Vec3 packed = up();
    float occlusion = 1;
    /// A back face whose file does not say how to draw it. Its normal is not reversed.
    bool unstated_back = false;
    /// The outline's hull. Nothing else is set.
    bool ink = false;
};

/// One level of an exhibit, before or after the bake, in front of a camera.
class Stage {
public:
    Stage(const Subject& subject, const Exhibit::Level& level, bool baked, const Camera& camera);

    const Camera& camera() const { return camera_; }
    /// Nothing where the background shows.
    std::optional<Sample> sample(const Vec2& place) const;
    /// How dark the shadow is on the ground that shows at a place, from 0 to 1. It fades with the
    /// distance from the foot. `sun` is in the camera's space.
    float ground_shadow(const Vec2& place, const Vec3& sun) const;

private:
    /// What shades one body.
    struct Actor {
        const Subject::Label* label = nullptr;
        bool states_sidedness = false;
        Eigen::Matrix3f normals_to_scene;
        Array<Vec3> normals;
        /// Each may be empty.
        Array<Vec3> packed;
        Array<Vec4> tints;
        Array<Vec4> occlusion;
    };

    static Actor cast(const Subject& subject, const Exhibit::Piece& piece, bool baked);
    Sample shade(const Hit& hit) const;

    Camera camera_;
    int occlusion_channel_ = 0;
    /// One for each of the tracer's first bodies. The rest are hulls.
    std::vector<Actor> actors_;
    std::unique_ptr<RayTracer> tracer_;
};

} // namespace leafwrap::sheet
