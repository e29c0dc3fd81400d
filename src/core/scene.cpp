#include "leafwrap/core/scene.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/limits.hpp"
#include "leafwrap/core/parallel.hpp"

namespace leafwrap {
namespace {

/// Far past any real model, and small enough that a squared area still fits a float.
constexpr float largest_coordinate = 1e9F;

void validate_mesh(const Mesh& mesh) {
    const Array<float> coordinates = mesh.positions.as<float>();
    parallel_for(coordinates.size(), 16 * light_grain, [&](std::size_t begin, std::size_t end) {
        std::uint32_t sound = 0;
        for (std::size_t i = begin; i < end; ++i) {
            sound += std::abs(coordinates[i]) <= largest_coordinate ? 1 : 0;
        }
        if (sound != end - begin) {
            fail(Error::Kind::input,
                 "mesh '{}' has a position that is NaN, infinite or past {}; export it again",
                 mesh.name, largest_coordinate);
        }
    });
    const Array<std::uint32_t> indices = mesh.triangles.as<std::uint32_t>();
    parallel_for(indices.size(), 16 * light_grain, [&](std::size_t begin, std::size_t end) {
        std::uint32_t largest = 0;
        for (std::size_t i = begin; i < end; ++i) {
            largest = std::max(largest, indices[i]);
        }
        if (largest >= mesh.positions.size()) {
            fail(Error::Kind::input,
                 "mesh '{}' has an index out of range ({}, with {} vertices); export it again",
                 mesh.name, largest, mesh.positions.size());
        }
    });
}

} // namespace

void validate(const Scene& scene) {
    limits::check(scene.parts.size(), limits::parts, "placed meshes");
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    for (const Mesh& mesh : scene.meshes) {
        triangles += mesh.triangles.size();
        vertices += mesh.positions.size();
    }
    limits::check(triangles, limits::triangles, "triangles");
    limits::check(vertices, limits::vertices, "vertices");
    for (const Mesh& mesh : scene.meshes) {
        validate_mesh(mesh);
    }
    for (const Part& part : scene.parts) {
        if (!(part.to_scene.affine().array().abs() <= largest_coordinate).all()) {
            fail(Error::Kind::input,
                 "node '{}' has a transform that is NaN, infinite or past {}; export it again",
                 scene.nodes[part.node].name, largest_coordinate);
        }
    }
}

} // namespace leafwrap
