#include "leafwrap/geometry/custom_normals.hpp"

#include "leafwrap/geometry/patches.hpp"
#include "leafwrap/geometry/weld.hpp"

namespace leafwrap {
namespace {

/// Exporters weight and quantize normals in their own ways.
constexpr float leeway = radians(10);
/// Real meshes have a few stray normals.
constexpr float custom_share = 0.2F;

/// The angle between two lines, since a card's normal may be stored for either side.
float tilt(const Vec3& a, const Vec3& b) { return std::acos(std::min(std::abs(a.dot(b)), 1.0F)); }

} // namespace

bool has_custom_normals(const Mesh& mesh, const Array<std::uint8_t>& among) {
    const Array<Vec3> normals = mesh.normals.values();
    const Buffer<std::uint32_t> place = weld({mesh.positions.data(), mesh.positions.size()});
    const auto for_each_corner = [&](const auto& visit) {
        for (const Triangle& triangle : mesh.triangles) {
            const Vec3 face =
                unit_or(area_vector(corners_of(mesh.positions, triangle)), Vec3::Zero());
            if (!face.isZero() && (among.empty() || among[triangle[0]] != 0)) {
                for (const std::uint32_t vertex : triangle) {
                    visit(vertex, face);
                }
            }
        }
    };

    // Any smoothing gives a normal inside the cone of the faces that meet at its place.
    Buffer<Vec3> axes(place.size(), Vec3::Zero());
    for_each_corner([&](std::uint32_t vertex, const Vec3& face) {
        Vec3& axis = axes[place[vertex]];
        axis += axis.dot(face) < 0 ? Vec3(-face) : face;
    });
    Buffer<float> spreads(place.size(), 0.0F);
    for_each_corner([&](std::uint32_t vertex, const Vec3& face) {
        float& spread = spreads[place[vertex]];
        spread = std::max(spread, tilt(axes[place[vertex]].normalized(), face));
    });
    std::size_t corners = 0;
    std::size_t custom = 0;
    for_each_corner([&](std::uint32_t vertex, const Vec3& face) {
        const float away = tilt(unit_or(normals[vertex], face), axes[place[vertex]].normalized());
        custom += away > spreads[place[vertex]] + leeway ? 1 : 0;
        ++corners;
    });
    return static_cast<float>(custom) > custom_share * static_cast<float>(corners);
}

} // namespace leafwrap
