#pragma once

#include "builder.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/formats/gltf/gltf.hpp"

namespace leafwrap::test {

/// The mesh and the part that the tests edit.
constexpr std::size_t leaves = 1;
inline const std::string some_stamp = R"({"version":1})";

/// A file with no side files.
Scene scene_of(const Bytes& file);
Bytes write(const Bytes& file, const std::vector<MeshEdit>& edits,
            const std::string& extension = ".glb");

/// Normals that point away from a centre below the crown, and tangents to match if it has some.
MeshEdit new_normals(const Scene& scene, std::size_t mesh = leaves);
/// The same, with a twin for every triangle.
MeshEdit with_twins(const Scene& scene, std::size_t mesh = leaves);

/// A GLB as it is stored, read with no code in common with the program's reader.
struct Stored {
    explicit Stored(const Bytes& glb);

    Json json;
    std::string bin;

    const Json& primitive(std::size_t mesh = leaves, std::size_t index = 0) const;
    /// An accessor's components in a row. It may be sparse, but not compressed.
    std::vector<double> values(std::size_t accessor) const;
};

/// Everything stored is used and aligned, and bounds and counts are right.
void expect_sound(const Bytes& glb);

/// Each part draws the same triangles, with the same values and sides, in any order.
void expect_same_look(const Scene& actual, const Scene& expected);

/// The message of the Error of this kind that `action` throws, or else what happened.
std::string failure(const std::function<void()>& action, Error::Kind kind = Error::Kind::input);

} // namespace leafwrap::test
