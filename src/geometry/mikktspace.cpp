// Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008.
//
// Vertices that agree in position, normal and UV are one. Around each, triangles that share an edge
// and are alike mirrored or not form a fan, and a fan's tangent is the mean of its triangles'
// directions of rising U, weighted by their corner angles, all seen along the normal.
#include "leafwrap/geometry/mikktspace.hpp"

#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/corner_angle.hpp"
#include "leafwrap/geometry/groups.hpp"
#include "leafwrap/geometry/weld.hpp"

#include <algorithm>
#include <bit>

namespace leafwrap {
namespace {

constexpr std::uint32_t none = 0xFFFFFFFF;
/// A vector that keeps less than this share of its length in the normal's plane has only rounding
/// left for a direction.
constexpr float least_in_plane = 1e-5F;

/// For each vertex, the lowest one with the same position, normal and UV.
Buffer<std::uint32_t> weld_vertices(const TangentInput& input) {
    Buffer<std::uint32_t> welded = weld(input.positions);
    const Groups places(welded, welded.size());
    parallel_for(places.size(), light_grain, [&](std::size_t begin, std::size_t end) {
        // Bits are compared, since NaN has no order. Adding zero turns -0 into 0.
        const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value + 0.0F); };
        std::vector<std::array<std::uint32_t, 6>> keys;
        for (std::size_t place = begin; place < end; ++place) {
            if (places[place].size() < 2) {
                continue;
            }
            keys.clear();
            for (const std::uint32_t vertex : places[place]) {
                const Vec3& normal = input.normals[vertex];
                const Vec2& uv = input.uvs[vertex];
                keys.push_back({bits(uv.x()), bits(uv.y()), bits(normal.x()), bits(normal.y()),
                                bits(normal.z()), vertex});
            }
            std::sort(keys.begin(), keys.end());
            for (std::size_t i = 0; i < keys.size(); ++i) {
                const auto& key = keys[i];
                const bool same =
                    i > 0 && std::equal(key.begin(), key.end() - 1, keys[i - 1].begin());
                welded[key.back()] = same ? welded[keys[i - 1].back()] : key.back();
            }
        }
    });
    return welded;
}

/// One triangle's corner at the vertex in hand.
struct Corner {
    std::uint32_t index;
    /// The edges that leave it: to the next vertex, and to the previous.
    std::array<Vec3, 2> edges;
    /// The welded vertices at their ends.
    std::array<std::uint32_t, 2> ends;
    /// The directions of rising U and V, at any length.
    Vec3 along_u;
    Vec3 along_v;
    /// 1, or -1 if the UVs are mirrored. 0 if they have no area: it then joins any fan.
    float sign;
    /// The corners across the two edges.
    std::array<std::uint32_t, 2> across;
    bool in_fan;
};

/// Works out the tangents around one vertex after another, and reuses its memory.
class Fans {
public:
    Fans(const TangentInput& input, std::span<const std::uint32_t> welded, std::span<Vec4> tangents)
        : input_(input), welded_(welded), tangents_(tangents) {}

    void solve(std::uint32_t vertex, std::span<const std::uint32_t> corners) {
        normal_ = unit_or(input_.normals[vertex], up());
        corners_.clear();
        for (const std::uint32_t corner : corners) {
            add_corner(corner);
        }
        pair_edges();

        // Corners that are in no fan borrow the first fan's tangent, and so need no new vertex.
        bool first = true;
        for (std::uint32_t seed = 0; seed < corners_.size(); ++seed) {
            if (corners_[seed].in_fan || corners_[seed].sign == 0) {
                continue;
            }
            grow_fan(seed);
            const Vec4 tangent = fan_tangent();
            if (std::exchange(first, false)) {
                fill(corners, tangent);
                continue;
            }
            for (const std::uint32_t member : fan_) {
                tangents_[corners_[member].index] = tangent;
            }
        }
        if (first) {
            fill(corners, any_tangent(normal_));
        }
    }

private:
    void fill(std::span<const std::uint32_t> corners, const Vec4& tangent) {
        for (const std::uint32_t corner : corners) {
            tangents_[corner] = tangent;
        }
    }

    /// Leaves out a triangle with two corners at one place.
    void add_corner(std::uint32_t index) {
        const auto [own, next, previous] = from_corner(input_.triangles, index);
        const Array<Vec3>& at = input_.positions;
        if (at[own] == at[next] || at[own] == at[previous] || at[next] == at[previous]) {
            return;
        }
        const Vec2 upward(1, input_.v_points_down ? -1 : 1);
        const Vec2 a = (input_.uvs[next] - input_.uvs[own]).cwiseProduct(upward);
        const Vec2 b = (input_.uvs[previous] - input_.uvs[own]).cwiseProduct(upward);
        const float area = a.x() * b.y() - a.y() * b.x();

        Corner& corner = corners_.emplace_back();
        corner.index = index;
        corner.edges = {at[next] - at[own], at[previous] - at[own]};
        corner.ends = {welded_[next], welded_[previous]};
        corner.sign = std::isnormal(area) ? std::copysign(1.0F, area) : 0;
        corner.along_u = corner.sign * (b.y() * corner.edges[0] - a.y() * corner.edges[1]);
        corner.along_v = corner.sign * (a.x() * corner.edges[1] - b.x() * corner.edges[0]);
        corner.across = {none, none};
        corner.in_fan = false;
    }

    /// Where more than two triangles share an edge, the nth that runs one way along it is paired
    /// with the nth that runs the other way.
    void pair_edges() {
        if (corners_.size() < 2) {
            return;
        }
        for (std::size_t side = 0; side < 2; ++side) {
            edges_[side].clear();
            for (std::uint32_t i = 0; i < corners_.size(); ++i) {
                edges_[side].push_back(std::uint64_t{corners_[i].ends[side]} << 32 | i);
            }
            std::sort(edges_[side].begin(), edges_[side].end());
        }
        auto out = edges_[0].begin();
        auto in = edges_[1].begin();
        while (out != edges_[0].end() && in != edges_[1].end()) {
            if (*out >> 32 != *in >> 32) {
                ++(*out < *in ? out : in);
                continue;
            }
            const auto a = static_cast<std::uint32_t>(*out++);
            const auto b = static_cast<std::uint32_t>(*in++);
            corners_[a].across[0] = b;
            corners_[b].across[1] = a;
        }
    }

    void grow_fan(std::uint32_t seed) {
        fan_.assign(1, seed);
        corners_[seed].in_fan = true;
        for (std::size_t side = 0; side < 2; ++side) {
            std::uint32_t next = corners_[seed].across[side];
            while (next != none && !corners_[next].in_fan &&
                   corners_[next].sign != -corners_[seed].sign) {
                corners_[next].in_fan = true;
                fan_.push_back(next);
                next = corners_[next].across[side];
            }
        }
    }

    Vec3 in_plane(const Vec3& vector) const { return vector - normal_.dot(vector) * normal_; }

    /// The unit direction of a vector's part in the normal's plane, or zero if it has none.
    Vec3 direction_in_plane(const Vec3& vector) const {
        const Vec3 part = in_plane(vector);
        const bool left =
            part.squaredNorm() > least_in_plane * least_in_plane * vector.squaredNorm();
        return left ? unit_or(part, Vec3::Zero()) : Vec3::Zero();
    }

    Vec4 fan_tangent() const {
        const Corner& seed = corners_[fan_.front()];
        Vec3 sum = seed.along_u;
        if (fan_.size() > 1) {
            Vec3d exact = Vec3d::Zero();
            for (const std::uint32_t member : fan_) {
                const Corner& corner = corners_[member];
                const Vec3 a = in_plane(corner.edges[0]);
                const Vec3 b = in_plane(corner.edges[1]);
                const float angle = corner_angle(std::abs(normal_.dot(a.cross(b))), a.dot(b));
                exact += (angle * direction_in_plane(corner.along_u)).cast<double>();
            }
            sum = exact.cast<float>();
        }
        // Seen along a normal that lies in the card's plane, the angles can all be zero, and the
        // direction of U can vanish.
        for (const Vec3& candidate : {sum, seed.along_u}) {
            if (const Vec3 tangent = direction_in_plane(candidate); !tangent.isZero()) {
                // Normalising a short vector has magnified its rounding along the normal.
                return signed_tangent(in_plane(tangent).normalized(), seed.sign);
            }
        }
        const Vec3 from_bitangent = direction_in_plane(seed.along_v).cross(normal_) * seed.sign;
        return signed_tangent(unit_or(from_bitangent, normal_.unitOrthogonal()), seed.sign);
    }

    static Vec4 signed_tangent(const Vec3& tangent, float sign) {
        return {tangent.x(), tangent.y(), tangent.z(), sign};
    }

    const TangentInput& input_;
    std::span<const std::uint32_t> welded_;
    std::span<Vec4> tangents_;

    Vec3 normal_;
    std::vector<Corner> corners_;
    /// The edges to next vertices and to previous ones: the end in the high half, then the corner.
    std::array<std::vector<std::uint64_t>, 2> edges_;
    std::vector<std::uint32_t> fan_;
};

} // namespace

Vec4 any_tangent(const Vec3& normal) {
    return unit_or(normal, up()).unitOrthogonal().homogeneous();
}

Buffer<Vec4> mikktspace(const TangentInput& input) {
    if (input.uvs.empty()) {
        Buffer<Vec4> tangents(3 * input.triangles.size());
        parallel_each(tangents.size(), light_grain, [&](std::size_t corner) {
            tangents[corner] = any_tangent(input.normals[input.triangles[corner / 3][corner % 3]]);
        });
        return tangents;
    }
    const Buffer<std::uint32_t> welded = weld_vertices(input);
    const Groups corners = corners_by_vertex(input.triangles, welded);
    Buffer<Vec4> tangents(3 * input.triangles.size());
    parallel_for(corners.size(), light_grain / 4, [&](std::size_t begin, std::size_t end) {
        Fans fans(input, welded, tangents);
        for (std::size_t vertex = begin; vertex < end; ++vertex) {
            if (!corners[vertex].empty()) {
                fans.solve(vertex, corners[vertex]);
            }
        }
    });
    return tangents;
}

} // namespace leafwrap
