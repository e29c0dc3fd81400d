#pragma once

#include "leafwrap/core/digest.hpp"
#include "leafwrap/core/scene.hpp"
#include "leafwrap/core/stamp.hpp"

/// The digests that a stamp stores. Baked files keep them, so none may change its method.
namespace leafwrap::pipeline {

/// A hash of one position's bits, with -0 as 0. Sums of these do not depend on order.
std::uint64_t hash_point(const Vec3& point);

/// The same however the vertices are numbered or split, and the triangles ordered. The hashes of
/// two sets of triangles add up to that of both.
std::uint64_t hash_shape(const Array<Vec3>& positions, const Array<Triangle>& triangles);

std::uint64_t hash_placed(std::uint64_t shape, const Transform& transform);

std::string normals_digest(const Mesh& mesh);
/// Empty if there are none.
std::string tangents_digest(const Mesh& mesh);
/// Empty if the mesh has no such set. Colours count in 8 bits, as files often store them.
std::string channel_digest(const Mesh& mesh, const Target& target);

/// Of the positions of `triangles` twin triangles, given the sum of their hash_point.
std::string twins_digest(std::uint64_t points, std::size_t triangles);

/// Of all that the records say about one operation.
std::string baked_digest(const std::vector<MeshRecord>& records, Operation operation);

} // namespace leafwrap::pipeline
