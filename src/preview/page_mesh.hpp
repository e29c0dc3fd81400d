#pragma once

#include "leafwrap/preview/exhibit.hpp"
#include "page_materials.hpp"

namespace leafwrap::page {

/// Triangles that are drawn alike.
struct Run {
    std::size_t first = 0;
    std::size_t count = 0;
    /// Index into Materials::finishes.
    std::size_t material = 0;
    std::string role;
    bool two_sided = false;
};

/// A mesh before or after the bake. viewer/manifest.js says what each table holds.
struct Version {
    std::map<std::string, Table> tables;
    std::vector<Run> runs;
};

/// Positions and UVs are stored once, however many vertices and twins of either version use them.
struct PageMesh {
    /// What the positions are relative to, in object space.
    Vec3d origin = Vec3d::Zero();
    Table positions;
    Table uvs;
    Version before;
    Version after;
};

/// The channel that the outline follows, or null.
const PackedChannel* outline_channel(const Subject& subject);

/// The piece must have triangles.
PageMesh encode_mesh(const Subject& subject, const Exhibit::Piece& piece, Materials& materials,
                     Payload& payload);

/// Positions, normals and triangles. Positions are relative to `origin`.
std::map<std::string, Table> encode_proxy(const Surface& proxy, const Vec3d& origin,
                                          Payload& payload);

} // namespace leafwrap::page
