#pragma once

#include "leafwrap/formats/obj/obj.hpp"

namespace leafwrap::test {

/// Two objects, three materials, a quad, a pentagon, shared normals and a line.
extern const std::string plain_obj;

/// `plain_obj` as people and programs save it, by a name for each way.
std::map<std::string, std::string> saved_objs();

/// Seeded cards in several objects and materials, with each face's indices in a style of its own.
std::string random_obj(std::uint64_t seed, std::size_t cards);

/// An empty `mtl` stands for a missing file.
std::unique_ptr<Document> open_obj(const std::string& text, const std::string& mtl = {});

std::string write_obj(const Document& document, const Edits& edits);

/// For each mesh, its triangles' positions, normals and UVs, sorted.
std::vector<std::vector<std::array<float, 24>>> drawn(const Scene& scene);

} // namespace leafwrap::test
