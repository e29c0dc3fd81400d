#include "samples.hpp"

#include "growth.hpp"
#include "pictures.hpp"

#include "leafwrap/formats/gltf/gltf.hpp"

#include <fmt/format.h>

namespace leafwrap::samples {
namespace {

constexpr std::size_t bark_material = 0;
constexpr std::size_t leaf_material = 1;

Species oak(float card_size, int twigs) {
    return {.lobes = {{{0.2F, 5.5F, 0}, 1.4F},
                      {{-1.45F, 4.8F, 0.3F}, 1.25F},
                      {{1.75F, 4.6F, -0.2F}, 1.2F},
                      {{-0.3F, 4.5F, -1.55F}, 1.25F},
                      {{0.6F, 4.15F, 1.5F}, 1.25F},
                      {{-2.4F, 3.45F, 0.5F}, 1.1F},
                      {{2.35F, 3.3F, -0.95F}, 1.1F},
                      {{-1.6F, 3.35F, -1.5F}, 1.0F},
                      {{0.6F, 3.2F, -1.9F}, 1.0F},
                      {{-0.85F, 3.15F, 1.85F}, 1.0F},
                      {{1.9F, 3.0F, 1.0F}, 0.95F}},
            .trunk_radius = 0.32F,
            .card_size = card_size,
            .twigs = twigs};
}

Species bush() {
    return {.lobes = {{{0, 0.85F, 0}, 0.62F},
                      {{-0.55F, 0.48F, 0.2F}, 0.5F},
                      {{0.55F, 0.5F, 0.25F}, 0.52F},
                      {{0.05F, 0.48F, -0.55F}, 0.5F}},
            .trunk_radius = 0.04F,
            .card_size = 0.42F};
}

Scene empty_scene(int tile_pixels) {
    return {.format = {.name = "glTF", .v_points_down = true, .states_sidedness = true},
            .materials = {{.name = "Bark", .color_image = 0},
                          {.name = "Leaves",
                           .double_sided = true,
                           .alpha = Material::Alpha::mask,
                           .color_image = 1}},
            .images = {{.embedded = bark_picture()}, {.embedded = foliage_atlas(tile_pixels)}}};
}

/// `x` is where the plant stands.
void add_part(Scene& scene, const std::string& name, Mesh mesh, std::size_t material, double x) {
    scene.parts.push_back({.node = scene.nodes.size(),
                           .mesh = scene.meshes.size(),
                           .to_scene = Transform(Eigen::Translation3d(x, 0, 0)),
                           .materials = {material}});
    scene.nodes.push_back({.name = name});
    mesh.name = name;
    scene.meshes.push_back(std::move(mesh));
}

void add_plant(Scene& scene, std::string_view name, const Species& species, double x) {
    for (int lod = 0; lod < lod_count; ++lod) {
        add_part(scene, fmt::format("{}_Bark_LOD{}", name, lod), grow_wood(species, lod),
                 bark_material, x);
        add_part(scene, fmt::format("{}_Leaves_LOD{}", name, lod), grow_leaves(species, lod),
                 leaf_material, x);
    }
}

Scene tree() {
    Scene scene = empty_scene(256);
    add_plant(scene, "Tree", oak(0.6F, 4), 0);
    return scene;
}

Scene meadow() {
    Scene scene = empty_scene(128);
    add_plant(scene, "Tree", oak(1.0F, 0), 0);
    add_plant(scene, "Bush", bush(), 6.5);
    for (int lod = 0; lod < lod_count; ++lod) {
        add_part(scene, fmt::format("Grass_LOD{}", lod), grow_grass(lod), leaf_material, 10);
    }
    return scene;
}

} // namespace

std::map<std::string, Bytes> make_samples() {
    return {{"meadow.glb", create_glb(meadow())}, {"tree.glb", create_glb(tree())}};
}

} // namespace leafwrap::samples
