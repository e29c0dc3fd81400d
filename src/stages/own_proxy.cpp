#include "leafwrap/stages/own_proxy.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/limits.hpp"
#include "leafwrap/geometry/crown.hpp"
#include "leafwrap/geometry/weld.hpp"

namespace leafwrap {
namespace {

constexpr std::size_t most_triangles = 2'000'000;

/// In crown diagonals. Past either, the proxy was saved in other units or at another origin.
constexpr float smallest_proxy = 0.05F;
constexpr float furthest_reach = 20;

/// One vertex for each corner. Normals are zero where the artist gave none.
void add_part(Surface& corners, const Mesh& mesh, const Transform& to_crown) {
    const double determinant = to_crown.linear().determinant();
    if (mesh.triangles.empty() || !std::isnormal(determinant)) {
        return;
    }
    const Placement placement(to_crown, mesh.positions[mesh.triangles[0][0]]);
    const Array<Vec3> normals = mesh.normals.values();
    for (Triangle triangle : mesh.triangles) {
        if (determinant < 0) {
            std::swap(triangle[1], triangle[2]);
        }
        for (const std::uint32_t vertex : triangle) {
            corners.positions.push_back(placement.point_to_crown(mesh.positions[vertex]));
            corners.normals.push_back(
                normals.empty()
                    ? Vec3::Zero()
                    : unit_or(placement.normal_to_crown(normals[vertex]), Vec3::Zero()));
        }
    }
}

Surface welded(const Surface& corners) {
    Buffer<std::uint32_t> vertex_of = weld(corners.positions);
    Surface surface;
    std::vector<Vec3> given;
    for (std::uint32_t corner = 0; corner < vertex_of.size(); ++corner) {
        if (vertex_of[corner] == corner) {
            vertex_of[corner] = static_cast<std::uint32_t>(surface.positions.size());
            surface.positions.push_back(corners.positions[corner]);
            given.emplace_back(Vec3::Zero());
        } else {
            vertex_of[corner] = vertex_of[vertex_of[corner]];
        }
        given[vertex_of[corner]] += corners.normals[corner];
        if (corner % 3 == 2) {
            surface.triangles.push_back(
                {vertex_of[corner - 2], vertex_of[corner - 1], vertex_of[corner]});
        }
    }
    recompute_normals(surface);
    for (std::size_t vertex = 0; vertex < given.size(); ++vertex) {
        surface.normals[vertex] = unit_or(given[vertex], surface.normals[vertex]);
    }
    return surface;
}

} // namespace

Surface own_proxy(const Scene& scene, const Transform& scene_to_crown) {
    std::size_t triangles = 0;
    Surface corners;
    for (const Part& part : scene.parts) {
        triangles += scene.meshes[part.mesh].triangles.size();
        limits::check(triangles, most_triangles, "triangles in the proxy");
        add_part(corners, scene.meshes[part.mesh], scene_to_crown * part.to_scene);
    }
    if (corners.positions.empty()) {
        fail(Error::Kind::input,
             "the proxy has no triangles; give --proxy a mesh around the crown");
    }
    const Box bounds = bounds_of(corners);
    const float size = bounds.diagonal().norm();
    const bool fits = size >= smallest_proxy && size <= furthest_reach &&
                      bounds.exteriorDistance(Vec3::Zero()) <= 1;
    if (!fits) {
        fail(Error::Kind::input,
             "the proxy does not lie around the crown; save it in the model's units and at its "
             "origin (--export-proxy writes one to start from)");
    }
    return welded(corners);
}

} // namespace leafwrap
