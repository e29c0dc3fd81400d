#pragma once

#include "leafwrap/geometry/groups.hpp"
#include "leafwrap/plants/survey.hpp"
#include "shape.hpp"

namespace leafwrap::plants {

/// Triangles of one material that hang together edge to edge, with their back faces. A piece ends
/// where three faces meet and at a knife edge, so crossed cards and leaves welded to twigs part.
/// In object space. It is plain data, since a mesh can have a million.
struct Piece {
    Vec3 low;
    Vec3 high;
    /// Of one side.
    float area;
    float volume;
    /// A range of Dissection::triangles.
    std::uint32_t first;
    std::uint32_t count;
    /// How many of those are neither back faces nor repeats.
    std::uint32_t faces;
    /// Its material's number.
    std::uint32_t patch;
    std::array<std::int8_t, 3> packed_facing;
    Shape shape;

    Box box() const { return {low, high}; }
    /// The mean normal, to a degree, and up to its sign. Zero if there is none.
    Vec3d facing() const {
        return Vec3d(packed_facing[0], packed_facing[1], packed_facing[2]) / 127;
    }
};

/// Sums over pieces.
struct Tally {
    std::size_t pieces = 0;
    std::size_t triangles = 0;
    std::size_t faces = 0;
    double area = 0;
    double squared_areas = 0;
    Box box;

    /// How many pieces of one size would spread the area as evenly. Crumbs add nothing to it.
    double peers() const { return area > 0 ? area * area / squared_areas : 0; }

    void add(const Piece& piece);
    void add(const Tally& other);
};

/// A mesh, cut into pieces.
struct Dissection {
    Buffer<Piece> pieces;
    /// The mesh's triangle numbers, piece by piece.
    Buffer<std::uint32_t> triangles;
    /// What each of the mesh's triangles is, if it is foliage.
    Array<Leaf> backs;
    /// By patch, then by shape.
    std::vector<std::array<Tally, shape_count>> tallies;
    /// The pieces of each patch.
    Groups by_patch{{}, 0};

    Tally tally(std::size_t patch, Shapes shapes) const;
    std::span<const std::uint32_t> triangles_of(const Piece& piece) const {
        return {triangles.data() + piece.first, piece.count};
    }
};

/// `patches` numbers the mesh's slots from 0, alike for those that have one material.
Dissection dissect(const Mesh& mesh, std::span<const std::uint32_t> patches);

} // namespace leafwrap::plants
