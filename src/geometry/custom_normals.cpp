#include "leafwrap/geometry/custom_normals.hpp"

#include "leafwrap/geometry/patches.hpp"
#include "leafwrap/geometry/weld.hpp"

namespace leafwrap {
namespace {

/// Exporters weight and quantize normals in their own ways.
constexpr float leeway = radians(10);
/// Real meshes have a few stray normals.
constexpr float custom_share = 0.2F;
/// Past this, faces lie back to back.
constexpr float widest_ridge = radians(89);
constexpr std::size_t most_places = 20'000;

/// Calls `visit(vertex, the face's normal)` for each corner that is judged.
template <class Visit>
void for_each_corner(const Mesh& mesh, const Array<std::uint8_t>& among, const Visit& visit) {
    for (const Triangle& triangle : mesh.triangles) {
        const Vec3 face = unit_or(area_vector(corners_of(mesh.positions, triangle)), Vec3::Zero());
        if (!face.isZero() && (among.empty() || among[triangle[0]] != 0)) {
            for (const std::uint32_t vertex : triangle) {
                visit(vertex, face);
            }
        }
    }
}

/// The faces that meet at one place. Any smoothing gives a normal inside their cone.
struct Cone {
    Vec3 axis = Vec3::Zero();
    float spread = 0;
};

/// Faces count as lines where a card's normal may be stored for either side, and as directions
/// where they meet at a sharp ridge.
struct Cones {
    Cone lines;
    Cone directions;

    void add(const Vec3& face) {
        lines.axis += lines.axis.dot(face) < 0 ? Vec3(-face) : face;
        directions.axis += face;
    }
    void widen_to(const Vec3& face) {
        lines.spread = std::max(lines.spread, tilt(lines.axis, face));
        directions.spread = std::max(directions.spread, angle(directions.axis, face));
    }
    bool hold(const Vec3& normal) const {
        return tilt(lines.axis, normal) <= lines.spread + leeway ||
               (directions.spread < widest_ridge &&
                angle(directions.axis, normal) <= directions.spread + leeway);
    }

    static float angle(const Vec3& axis, const Vec3& unit) {
        return std::acos(std::clamp(unit_or(axis, Vec3::Zero()).dot(unit), -1.0F, 1.0F));
    }
    static float tilt(const Vec3& axis, const Vec3& unit) {
        return pi / 2 - std::abs(pi / 2 - angle(axis, unit));
    }
};

} // namespace

bool has_custom_normals(const Mesh& mesh, const Array<std::uint8_t>& among) {
    const Array<Vec3> normals = mesh.normals.values();
    const Buffer<std::uint32_t> place = weld({mesh.positions.data(), mesh.positions.size()});
    Buffer<Cones> cones(place.size());
    for_each_corner(mesh, among,
                    [&](auto vertex, const Vec3& face) { cones[place[vertex]].add(face); });

    // An even sample of the places is enough to judge by.
    const std::size_t stride = place.size() / most_places * 2 + 1;
    const auto is_sampled = [&](std::uint32_t vertex) { return place[vertex] % stride == 0; };
    for_each_corner(mesh, among, [&](auto vertex, const Vec3& face) {
        if (is_sampled(vertex)) {
            cones[place[vertex]].widen_to(face);
        }
    });
    std::size_t corners = 0;
    std::size_t custom = 0;
    for_each_corner(mesh, among, [&](auto vertex, const Vec3& face) {
        if (is_sampled(vertex)) {
            custom += cones[place[vertex]].hold(unit_or(normals[vertex], face)) ? 0 : 1;
            ++corners;
        }
    });
    return static_cast<float>(custom) > custom_share * static_cast<float>(corners);
}

} // namespace leafwrap
