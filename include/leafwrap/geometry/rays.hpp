#pragma once

#include "leafwrap/geometry/paint.hpp"

#include <limits>

namespace leafwrap {

/// The sides of a triangle that stop a ray. A mirroring transform does not swap them.
enum class Faces : std::uint8_t { both, front, back };

/// A placed mesh that rays can meet.
struct Body {
    struct Skin {
        Paint paint;
        Faces faces = Faces::both;
    };

    Mesh mesh;
    /// From object space to the rays' space.
    Transform place = Transform::Identity();
    /// One for each of the mesh's slots.
    std::vector<Skin> skins;
};

struct Ray {
    Vec3 origin;
    Vec3 direction;
    /// The stretch that counts, in lengths of `direction`.
    float start = 0;
    float end = std::numeric_limits<float>::infinity();
    /// Pass through every back face, whatever its skin says.
    bool fronts_only = false;
};

struct Hit {
    std::size_t body = 0;
    MeshPoint point;
    float distance = 0;
    bool front = true;
};

/// Answers where rays meet bodies, letting them through the holes in their paint. Answers do not
/// depend on the number of threads, and several threads may ask at once.
class RayTracer {
public:
    /// Throws a limit Error if there are too many triangles, or memory runs out.
    explicit RayTracer(std::vector<Body> bodies);
    ~RayTracer();

    const std::vector<Body>& bodies() const { return bodies_; }

    bool is_blocked(const Ray& ray) const;
    /// Of several at one distance, the hit with the lowest body and then triangle.
    std::optional<Hit> first_hit(const Ray& ray) const;

private:
    struct Index;

    std::vector<Body> bodies_;
    std::unique_ptr<Index> index_;
};

} // namespace leafwrap
