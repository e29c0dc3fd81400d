#include "leafwrap/geometry/uv_sphere.hpp"

namespace leafwrap {

Surface make_surface(const UvSphere& sphere) {
    std::vector<Vec3> around;
    for (int segment = 0; segment < sphere.segments; ++segment) {
        const float turn = 2 * pi * segment / sphere.segments;
        around.emplace_back(std::sin(turn), 0, std::cos(turn));
    }
    Surface surface;
    surface.positions.reserve(sphere.vertex_count());
    surface.positions.push_back(up());
    for (int ring = 1; ring < sphere.rings; ++ring) {
        const float width = std::sin(pi * ring / sphere.rings);
        const Vec3 height = std::cos(pi * ring / sphere.rings) * up();
        for (const Vec3& outward : around) {
            surface.positions.emplace_back(width * outward + height);
        }
    }
    surface.positions.emplace_back(-up());
    surface.normals = surface.positions;

    const int last = sphere.rings - 1;
    surface.triangles.reserve(2 * last * sphere.segments);
    for (int segment = 0; segment < sphere.segments; ++segment) {
        const int next = (segment + 1) % sphere.segments;
        surface.triangles.push_back({0, sphere.vertex(1, segment), sphere.vertex(1, next)});
        for (int ring = 1; ring < last; ++ring) {
            const std::uint32_t above = sphere.vertex(ring, segment);
            const std::uint32_t across = sphere.vertex(ring + 1, next);
            surface.triangles.push_back({above, sphere.vertex(ring + 1, segment), across});
            surface.triangles.push_back({above, across, sphere.vertex(ring, next)});
        }
        surface.triangles.push_back(
            {sphere.vertex(last, segment), sphere.vertex_count() - 1, sphere.vertex(last, next)});
    }
    return surface;
}

} // namespace leafwrap
