#pragma once

#include "leafwrap/geometry/adjacency.hpp"
#include "pieces.hpp"

namespace leafwrap::plants {

/// Cuts clusters, which are triangles that hang together by their corners, into pieces. One
/// serves many clusters on one thread.
class Cutter {
public:
    /// `welded` gives each vertex's first at that position. `backs` receives a value for each
    /// triangle that is cut.
    Cutter(const Mesh& mesh, std::span<const std::uint32_t> patches,
           std::span<const std::uint32_t> welded, std::span<Leaf> backs)
        : mesh_(mesh), slot_patches_(patches), welded_(welded), backs_(backs) {}

    /// Sorts the cluster's triangles by piece. Piece::first counts from the cluster's start, and
    /// the result holds until the next call.
    std::span<Piece> cut(std::span<std::uint32_t> cluster);

private:
    /// What lies beyond a half-edge, if it is no half-edge of the same piece.
    static constexpr std::uint32_t rim = 0xFFFFFFFF;
    static constexpr std::uint32_t joint = 0xFFFFFFFE;
    static constexpr std::uint32_t no_piece = 0xFFFFFFFF;

    Triangle welded(std::uint32_t triangle) const;
    Vec3d position(std::uint32_t vertex) const { return mesh_.positions[vertex].cast<double>(); }
    bool cut_card(std::span<const std::uint32_t> cluster);
    void load(std::span<const std::uint32_t> cluster);
    bool opposed(std::uint32_t a, std::uint32_t b) const;
    bool folded(std::uint32_t a, std::uint32_t b) const;
    std::uint32_t beyond(std::uint32_t half_edge) const;
    void grow_piece(std::uint32_t seed);
    void place_leftovers();
    void find_backs(std::span<const std::uint32_t> cluster);
    void sort_by_piece(std::span<std::uint32_t> cluster);

    const Mesh& mesh_;
    std::span<const std::uint32_t> slot_patches_;
    std::span<const std::uint32_t> welded_;
    std::span<Leaf> backs_;

    std::vector<Piece> pieces_;
    Adjacency adjacency_;
    Outline outline_;
    /// Whether a piece has an edge that no other face touches, on a face with a bare back.
    std::vector<bool> gaping_;
    // For each of the cluster's triangles.
    std::vector<Triangle> triangles_;
    std::vector<std::uint32_t> patches_;
    std::vector<Outline::Face> faces_;
    std::vector<std::uint32_t> piece_of_;
    std::vector<std::uint8_t> flipped_;
    std::vector<std::uint32_t> scratch_;
};

} // namespace leafwrap::plants
