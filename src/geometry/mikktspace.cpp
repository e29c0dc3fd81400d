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
/// Corners whose tangents are closer than this (0.006 degrees) agree.
constexpr float same_tangent = 1e-4F;
/// Up to this many corners at a vertex, trying every pair of edges is quicker than sorting them.
constexpr std::size_t few_corners = 12;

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
    /// The edges that leave it: to the next vertex, and to the previous.
    std::array<Vec3, 2> edges;
    /// The same edges in the texture.
    std::array<Vec2, 2> uv_edges;
    /// The welded vertices at their ends, or none if two of the triangle's corners are at one
    /// place.
    std::array<std::uint32_t, 2> ends;
    /// The corners across the two edges.
    std::array<std::uint32_t, 2> across;
    /// 1, or -1 if the UVs are mirrored. 0 if they have no area: it then joins any fan.
    float sign;
    std::uint32_t fan;

    /// The directions of rising U and V, at any length.
    Vec3 along_u() const {
        return sign * (uv_edges[1].y() * edges[0] - uv_edges[0].y() * edges[1]);
    }
    Vec3 along_v() const {
        return sign * (uv_edges[0].x() * edges[1] - uv_edges[1].x() * edges[0]);
    }
};

/// Works out the tangents around one vertex after another, and reuses its memory.
class Fans {
public:
    Fans(const TangentInput& input, std::span<const std::uint32_t> welded)
        : input_(input), welded_(welded) {}

    void solve(std::uint32_t vertex, std::span<const std::uint32_t> corners) {
        normal_ = unit_or(input_.normals[vertex], up());
        corners_.resize(corners.size());
        for (std::size_t i = 0; i < corners.size(); ++i) {
            describe(corners[i], corners_[i]);
        }
        pair_edges();

        tangents_.clear();
        for (std::uint32_t seed = 0; seed < corners_.size(); ++seed) {
            if (corners_[seed].fan == none && corners_[seed].sign != 0) {
                grow_fan(seed);
                tangents_.push_back(fan_tangent());
            }
        }
        if (tangents_.empty()) {
            tangents_.push_back(any_tangent(normal_));
        }
    }

    /// That of one of the corners just solved. Those in no fan borrow the first fan's tangent, and
    /// so need no new vertex.
    const Vec4& tangent(std::size_t which) const {
        return tangents_[corners_[which].fan == none ? 0 : corners_[which].fan];
    }

private:
    void describe(std::uint32_t index, Corner& corner) const {
        const auto [own, next, previous] = from_corner(input_.triangles, index);
        const Array<Vec3>& at = input_.positions;
        corner.across = {none, none};
        corner.fan = none;
        if (at[own] == at[next] || at[own] == at[previous] || at[next] == at[previous]) {
            corner.ends = {none, none};
            corner.sign = 0;
            return;
        }
        const Vec2 upward(1, input_.v_points_down ? -1 : 1);
        const Vec2 a = (input_.uvs[next] - input_.uvs[own]).cwiseProduct(upward);
        const Vec2 b = (input_.uvs[previous] - input_.uvs[own]).cwiseProduct(upward);
        const float area = a.x() * b.y() - a.y() * b.x();
        corner.edges = {at[next] - at[own], at[previous] - at[own]};
        corner.uv_edges = {a, b};
        corner.ends = {welded_[next], welded_[previous]};
        corner.sign = std::isnormal(area) ? std::copysign(1.0F, area) : 0;
    }

    /// Where more than two triangles share an edge, the nth that runs one way along it is paired
    /// with the nth that runs the other way.
    void pair_edges() {
        if (corners_.size() > few_corners) {
            pair_sorted_edges();
            return;
        }
        for (std::uint32_t a = 0; a < corners_.size(); ++a) {
            for (std::uint32_t b = 0; b < corners_.size(); ++b) {
                if (corners_[a].ends[0] == corners_[b].ends[1] && corners_[b].across[1] == none) {
                    pair(a, b);
                    break;
                }
            }
        }
    }

    void pair_sorted_edges() {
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
            pair(a, b);
        }
    }

    void pair(std::uint32_t outgoing, std::uint32_t incoming) {
        corners_[outgoing].across[0] = incoming;
        corners_[incoming].across[1] = outgoing;
    }

    void grow_fan(std::uint32_t seed) {
        fan_.assign(1, seed);
        const std::uint32_t number = corners_[seed].fan = tangents_.size();
        for (std::size_t side = 0; side < 2; ++side) {
            std::uint32_t next = corners_[seed].across[side];
            while (next != none && corners_[next].fan == none &&
                   corners_[next].sign != -corners_[seed].sign) {
                corners_[next].fan = number;
                fan_.push_back(next);
                next = corners_[next].across[side];
            }
        }
    }

    Vec3 in_plane(const Vec3& vector) const { return vector - normal_.dot(vector) * normal_; }

    static bool has_direction(const Vec3& part, const Vec3& whole) {
        return part.squaredNorm() > least_in_plane * least_in_plane * whole.squaredNorm() &&
               std::isnormal(part.squaredNorm());
    }

    /// The unit direction of a vector's part in the normal's plane, or zero if it has none.
    Vec3 direction_in_plane(const Vec3& vector) const {
        const Vec3 part = in_plane(vector);
        return has_direction(part, vector) ? Vec3(part * (1 / part.norm())) : Vec3::Zero();
    }

    Vec3 weighted_sum() const {
        Vec3d sum = Vec3d::Zero();
        for (const std::uint32_t member : fan_) {
            const Corner& corner = corners_[member];
            const auto& [a, b] = corner.edges;
            const float angle =
                corner_angle(std::abs(normal_.dot(a.cross(b))), in_plane(a).dot(in_plane(b)));
            sum += (angle * direction_in_plane(corner.along_u())).cast<double>();
        }
        return sum.cast<float>();
    }

    Vec4 fan_tangent() const {
        const Corner& seed = corners_[fan_.front()];
        const Vec3 along_u = seed.along_u();
        // Seen along a normal that lies in the card's plane, the angles can all be zero, and the
        // direction of U can vanish.
        for (const Vec3& candidate : {fan_.size() > 1 ? weighted_sum() : along_u, along_u}) {
            if (const Vec3 part = in_plane(candidate); has_direction(part, candidate)) {
                // A short part is left with much rounding along the normal.
                return signed_tangent(in_plane(part).normalized(), seed.sign);
            }
        }
        const Vec3 from_bitangent = direction_in_plane(seed.along_v()).cross(normal_) * seed.sign;
        return signed_tangent(unit_or(from_bitangent, normal_.unitOrthogonal()), seed.sign);
    }

    static Vec4 signed_tangent(const Vec3& tangent, float sign) {
        return {tangent.x(), tangent.y(), tangent.z(), sign};
    }

    const TangentInput& input_;
    std::span<const std::uint32_t> welded_;

    Vec3 normal_;
    std::vector<Corner> corners_;
    /// The edges to next vertices and to previous ones: the end in the high half, then the corner.
    std::array<std::vector<std::uint64_t>, 2> edges_;
    /// The corners of the fan in hand.
    std::vector<std::uint32_t> fan_;
    /// One for each fan.
    std::vector<Vec4> tangents_;
};

/// Fills in the vertices that have corners, and gives the strays. A sign of 0 marks the others.
std::vector<CornerTangents::Stray> follow_uvs(const TangentInput& input, Buffer<Vec4>& by_vertex) {
    const Buffer<std::uint32_t> welded = weld_vertices(input);
    const Groups groups = corners_by_vertex(input.triangles, welded);
    const auto solve_run = [&](std::size_t begin, std::size_t end) {
        Fans fans(input, welded);
        std::vector<CornerTangents::Stray> strays;
        for (std::size_t vertex = begin; vertex < end; ++vertex) {
            const std::span<const std::uint32_t> corners = groups[vertex];
            if (!corners.empty()) {
                fans.solve(vertex, corners);
            }
            for (std::size_t i = 0; i < corners.size(); ++i) {
                Vec4& shared = by_vertex[input.triangles[corners[i] / 3][corners[i] % 3]];
                if (shared.w() == 0) {
                    shared = fans.tangent(i);
                } else if ((fans.tangent(i) - shared).squaredNorm() > same_tangent * same_tangent) {
                    strays.push_back({corners[i], fans.tangent(i)});
                }
            }
        }
        return strays;
    };
    std::vector<CornerTangents::Stray> strays;
    for (const auto& run : parallel_runs(groups.size(), light_grain / 4, solve_run)) {
        strays.insert(strays.end(), run.begin(), run.end());
    }
    return strays;
}

} // namespace

Vec4 any_tangent(const Vec3& normal) {
    return unit_or(normal, up()).unitOrthogonal().homogeneous();
}

CornerTangents mikktspace(const TangentInput& input) {
    CornerTangents result{.by_vertex = Buffer<Vec4>(input.positions.size())};
    Buffer<Vec4>& tangents = result.by_vertex;
    parallel_each(tangents.size(), light_grain,
                  [&](std::size_t vertex) { tangents[vertex].setZero(); });
    if (!input.uvs.empty()) {
        result.strays = follow_uvs(input, tangents);
    }
    parallel_each(tangents.size(), light_grain, [&](std::size_t vertex) {
        if (tangents[vertex].w() == 0) {
            tangents[vertex] = any_tangent(input.normals[vertex]);
        }
    });
    return result;
}

} // namespace leafwrap
