#pragma once

#include "leafwrap/core/array.hpp"
#include "leafwrap/core/math.hpp"

#include <span>

namespace leafwrap {

/// Whether a triangle names one vertex twice.
inline bool is_collapsed(const Triangle& triangle) {
    return triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0];
}

/// How triangles over welded vertices meet, on any mesh, manifold or not. Half-edge 3t + c runs
/// from corner c of triangle t to the next. One object serves many meshes without new memory.
class Adjacency {
public:
    /// `kinds` has a number for each triangle, such as its material. Takes linear time.
    void build(std::span<const Triangle> triangles, std::span<const std::uint32_t> kinds);

    /// The first triangle over the same vertices, in either winding, if it is of the same kind.
    /// Otherwise the triangle itself.
    std::uint32_t original(std::uint32_t triangle) const { return originals_[triangle]; }

    /// Whether a triangle of any kind has the same vertices in reverse.
    bool has_reverse(std::uint32_t triangle) const { return windings_[triangle] == both_windings; }

    /// The next half-edge on the same edge, in a ring. Only originals that are not collapsed take
    /// part, and a half-edge that is alone gives itself.
    std::uint32_t next_on_edge(std::uint32_t half_edge) const { return rings_[half_edge]; }

private:
    static constexpr std::uint8_t both_windings = 3;

    void find_originals(std::span<const Triangle> triangles, std::span<const std::uint32_t> kinds);
    void link_edges(std::span<const Triangle> triangles);

    Buffer<std::uint32_t> table_;
    Buffer<std::uint32_t> originals_;
    Buffer<std::uint8_t> windings_;
    Buffer<std::uint32_t> rings_;
};

} // namespace leafwrap
