#include "leafwrap/stages/proxy_checks.hpp"

#include "leafwrap/geometry/surface_band.hpp"

#include <algorithm>
#include <numeric>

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

Box box_of(const Corners& corners) { return Box(corners[0]).extend(corners[1]).extend(corners[2]); }

/// A coarse set of directions from the origin, with room to spare around each triangle's.
class Directions {
public:
    explicit Directions(const Surface& proxy) : units_(proxy.positions) {
        for (Vec3& unit : units_) {
            unit = unit_or(unit, up());
        }
    }

    void add(const Triangle& triangle) {
        for_each_row(triangle, [](Row& row, Row cells) { row |= cells; });
    }
    bool overlap(const Triangle& triangle) {
        Row shared = 0;
        for_each_row(triangle, [&](Row row, Row cells) { shared |= row & cells; });
        return shared != 0;
    }

private:
    using Row = std::uint64_t;
    static constexpr int across = 63;

    template <class Visit>
    void for_each_row(const Triangle& triangle, const Visit& visit) {
        const Box box = box_of(corners_of(units_, triangle));
        // The sphere bulges over a flat triangle by less than this.
        const float bulge = box.sizes().squaredNorm() / 2;
        const auto cell = [](const Eigen::Array3f& at) -> Eigen::Array3i {
            return ((at + 1) * (across / 2.0F)).max(0).min(across - 1).cast<int>();
        };
        const auto low = cell(box.min().array() - bulge);
        const auto high = cell(box.max().array() + bulge);
        for (int z = low.z(); z <= high.z(); ++z) {
            for (int y = low.y(); y <= high.y(); ++y) {
                visit(rows_[z * across + y], (Row{2} << high.x()) - (Row{1} << low.x()));
            }
        }
    }

    std::vector<Vec3> units_;
    std::vector<Row> rows_ = std::vector<Row>(across * across);
};

/// A ray from the origin leaves a moved sphere once more than it enters. So where two triangles
/// cross, a third that faces the origin lies in the same direction.
std::vector<std::uint32_t> in_folds(const Surface& proxy, std::span<const std::uint32_t> flipped) {
    if (flipped.empty()) {
        return {};
    }
    Directions folds(proxy);
    for (const std::uint32_t triangle : flipped) {
        folds.add(proxy.triangles[triangle]);
    }
    std::vector<std::uint32_t> found;
    for (std::uint32_t triangle = 0; triangle < proxy.triangles.size(); ++triangle) {
        if (folds.overlap(proxy.triangles[triangle])) {
            found.push_back(triangle);
        }
    }
    return found;
}

/// Those of `suspects` that cross another of them.
std::vector<std::uint32_t> crossing(const Surface& proxy, std::vector<std::uint32_t> suspects) {
    if (suspects.empty()) {
        return {};
    }
    Surface part{.positions = proxy.positions};
    std::vector<Box> boxes;
    for (const std::uint32_t triangle : suspects) {
        part.triangles.push_back(proxy.triangles[triangle]);
        boxes.push_back(box_of(corners_of(part.positions, part.triangles.back())));
    }
    std::vector<bool> crosses(proxy.triangles.size());
    SurfaceBand(part, 0).for_each_cell([&](std::span<const std::uint32_t> cell) {
        for (auto a = cell.begin(); a != cell.end(); ++a) {
            for (auto b = cell.begin(); b != a; ++b) {
                if (boxes[*a].intersects(boxes[*b]) &&
                    cross(part, part.triangles[*a], part.triangles[*b])) {
                    crosses[suspects[*a]] = crosses[suspects[*b]] = true;
                }
            }
        }
    });
    std::erase_if(suspects, [&](std::uint32_t triangle) { return !crosses[triangle]; });
    return suspects;
}

} // namespace

ProxyFaults check_proxy(const Surface& proxy, ProxyShape shape) {
    const bool is_sphere = shape == ProxyShape::moved_sphere;
    ProxyFaults faults;
    for (std::uint32_t triangle = 0; triangle < proxy.triangles.size(); ++triangle) {
        const Corners corners = corners_of(proxy.positions, proxy.triangles[triangle]);
        const Vec3 area = area_vector(corners);
        const Corners& outward =
            is_sphere ? corners : corners_of(proxy.normals, proxy.triangles[triangle]);
        if (area.norm() <= flat_share * longest_edge_squared(corners)) {
            faults.degenerate.push_back(triangle);
        } else if (area.dot(centroid(outward)) < 0) {
            faults.flipped.push_back(triangle);
        }
    }
    std::vector<std::uint32_t> all(proxy.triangles.size());
    std::iota(all.begin(), all.end(), 0U);
    faults.self_intersecting = crossing(proxy, is_sphere ? in_folds(proxy, faults.flipped) : all);
    return faults;
}

} // namespace leafwrap
