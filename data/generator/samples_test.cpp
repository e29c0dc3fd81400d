#include "samples.hpp"

#include "leafwrap/assets/texture.hpp"
#include "leafwrap/core/platform.hpp"
#include "leafwrap/formats/gltf/gltf.hpp"
#include "leafwrap/geometry/rays.hpp"
#include "leafwrap/geometry/spiral.hpp"

#include <gtest/gtest.h>

namespace leafwrap::samples {
namespace {

Scene scene_of(const Bytes& glb) {
    return read_gltf(glb, [](const std::string&) { return std::nullopt; })->scene();
}

/// Maths libraries round sines and powers differently.
template <class T>
void expect_close(const Array<T>& made, const Array<T>& stored) {
    ASSERT_EQ(made.size(), stored.size());
    for (std::size_t index = 0; index < made.size(); ++index) {
        ASSERT_LT((made[index] - stored[index]).norm(), 1e-3F) << "at " << index;
    }
}

Eigen::ArrayXf decode(const Image& image) {
    const Array<std::uint8_t> values = decode_texture(image.embedded)->pixels.as<std::uint8_t>();
    return Eigen::ArrayX<std::uint8_t>::Map(values.data(), std::ssize(values)).cast<float>();
}

void expect_same_meshes(const Scene& made, const Scene& stored) {
    ASSERT_EQ(made.parts.size(), stored.parts.size());
    for (std::size_t part = 0; part < made.parts.size(); ++part) {
        EXPECT_EQ(made.nodes[made.parts[part].node].name,
                  stored.nodes[stored.parts[part].node].name);
        EXPECT_TRUE(made.parts[part].to_scene.isApprox(stored.parts[part].to_scene));
        const Mesh& mesh = made.meshes[made.parts[part].mesh];
        const Mesh& stored_mesh = stored.meshes[stored.parts[part].mesh];
        EXPECT_TRUE(std::ranges::equal(mesh.triangles, stored_mesh.triangles));
        expect_close(mesh.positions, stored_mesh.positions);
        expect_close(mesh.normals.values(), stored_mesh.normals.values());
        expect_close(mesh.uv_sets.at(0).values(), stored_mesh.uv_sets.at(0).values());
    }
}

void expect_same_images(const Scene& made, const Scene& stored) {
    ASSERT_EQ(made.images.size(), stored.images.size());
    for (std::size_t image = 0; image < made.images.size(); ++image) {
        const Eigen::ArrayXf pixels = decode(made.images[image]);
        const Eigen::ArrayXf stored_pixels = decode(stored.images[image]);
        ASSERT_EQ(pixels.size(), stored_pixels.size());
        EXPECT_LT((pixels - stored_pixels).abs().mean(), 0.01F);
    }
}

Bytes read_sample(const std::string& name) {
    return platform::read_file(std::filesystem::path(LEAFWRAP_SOURCE_DIR) / "data" / name);
}

/// Counts the level rays that a part stops, from all round.
double coverage(const Source& source, const Part& part) {
    const Mesh& mesh = source.scene.meshes[part.mesh];
    const Paint paint = Painter().cutout(source, mesh, source.scene.materials[part.materials[0]]);
    const RayTracer tracer({{.mesh = mesh, .skins = {{paint}}}});
    constexpr int rays = 50'000;
    int blocked = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const Vec3 back = on_sphere(0, golden_angle * ray);
        const Vec3 origin =
            10 * back + (ray % 101 - 50) * 0.09F * back.cross(up()) + 8.0F * ray / rays * up();
        blocked += tracer.is_blocked({origin, -back}) ? 1 : 0;
    }
    return blocked;
}

TEST(Samples, TheTreeCoversAsMuchAtEveryLod) {
    Source source{.scene = scene_of(read_sample("tree.glb"))};
    source.texture = [&](std::size_t image) {
        return decode_texture(source.scene.images[image].embedded);
    };
    std::vector<double> coverages;
    for (const Part& part : source.scene.parts) {
        if (source.scene.materials[part.materials[0]].name == "Leaves") {
            coverages.push_back(coverage(source, part));
        }
    }
    ASSERT_EQ(coverages.size(), 3U);
    EXPECT_NEAR(coverages[1] / coverages[0], 1, 0.02);
    EXPECT_NEAR(coverages[2] / coverages[0], 1, 0.02);
}

TEST(Samples, AreWhatTheGeneratorMakes) {
    for (const auto& [name, bytes] : make_samples()) {
        SCOPED_TRACE(name + " is out of date; run `make_samples data`");
        const Bytes file = read_sample(name);
        EXPECT_LT(file.size(), 1'000'000U);
        const Scene made = scene_of(bytes);
        const Scene stored = scene_of(file);
        expect_same_meshes(made, stored);
        expect_same_images(made, stored);
    }
}

} // namespace
} // namespace leafwrap::samples
