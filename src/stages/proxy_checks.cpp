#include "leafwrap/stages/proxy_checks.hpp"

#include "leafwrap/geometry/surface_band.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

/// A triangle whose area is this share of its longest edge squared is a line, within rounding.
constexpr float flat_share = 1e-6F;

/// Six times the signed volume of a tetrahedron.
float side(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    return (b - a).cross(c - a).dot(d - a);
}

bool an_edge_pierces(const Corners& edges, const Corners& face) {
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3& from = edges[corner];
        const Vec3& to = edges[(corner + 1) % 3];
        if (double{side(face[0], face[1], face[2], from)} * side(face[0], face[1], face[2], to) <
            0) {
            const Eigen::Array3f around(side(from, to, face[0], face[1]),
                                        side(from, to, face[1], face[2]),
                                        side(from, to, face[2], face[0]));
            if ((around > 0).all() || (around < 0).all()) {
                return true;
            }
        }
    }
    return false;
}

bool cross(const Surface& proxy, const Triangle& a, const Triangle& b) {
    if (std::find_first_of(a.begin(), a.end(), b.begin(), b.end()) != a.end()) {
        return false;
    }
    const Corners first = corners_of(proxy.positions, a);
    const Corners second = corners_of(proxy.positions, b);
    return an_edge_pierces(first, second) || an_edge_pierces(second, first);
}

std::vector<std::uint32_t> self_intersecting(const Surface& proxy) {
    std::vector<Box> boxes;
    for (const Triangle& triangle : proxy.triangles) {
        const Corners c = corners_of(proxy.positions, triangle);
        boxes.push_back(Box(c[0]).extend(c[1]).extend(c[2]));
    }
    std::vector<std::uint32_t> found;
    SurfaceBand(proxy, 0).for_each_cell([&](std::span<const std::uint32_t> cell) {
        for (auto a = cell.begin(); a != cell.end(); ++a) {
            for (auto b = cell.begin(); b != a; ++b) {
                if (boxes[*a].intersects(boxes[*b]) &&
                    cross(proxy, proxy.triangles[*a], proxy.triangles[*b])) {
                    found.insert(found.end(), {*a, *b});
                }
            }
        }
    });
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

} // namespace

ProxyFaults check_proxy(const Surface& proxy) {
    ProxyFaults faults;
    for (std::uint32_t triangle = 0; triangle < proxy.triangles.size(); ++triangle) {
        const Corners corners = corners_of(proxy.positions, proxy.triangles[triangle]);
        const Vec3 area = area_vector(corners);
        if (area.norm() <= flat_share * longest_edge_squared(corners)) {
            faults.degenerate.push_back(triangle);
        } else if (area.dot(centroid(corners_of(proxy.normals, proxy.triangles[triangle]))) < 0) {
            faults.flipped.push_back(triangle);
        }
    }
    faults.self_intersecting = self_intersecting(proxy);
    return faults;
}

} // namespace leafwrap
