#pragma once

#include "leafwrap/core/scene.hpp"

#include <filesystem>

namespace leafwrap::test {

/// Seeded numbers that are the same with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}
    float between(float low, float high);
    Vec3 direction();

private:
    std::uint64_t state_;
};

/// Square cards with normals and UVs, scattered through a few lobes about (0, 5, 0).
Mesh random_crown(std::uint64_t seed, std::size_t cards = 400);

/// An open tube with normals and UVs, from the origin up.
Mesh trunk(float height = 4, float radius = 0.3F);

/// Adds a node, a mesh and a material, all with this name, and gives the part's index.
std::size_t add_part(Scene& scene, const std::string& name, Mesh mesh,
                     const Transform& to_scene = Transform::Identity());

/// A glTF-like scene: "bark" (part 0), and double-sided, alpha-tested "leaves" (part 1).
Scene random_tree(std::uint64_t seed, std::size_t cards = 400);

/// The folder of real files beside the checkout. Tests skip if it does not exist.
std::filesystem::path corpus_folder();

} // namespace leafwrap::test
