#include "leafwrap/stages/occlusion.hpp"

#include "support/cards.hpp"
#include "support/shapes.hpp"

#include <gmock/gmock.h>
#include <tbb/global_control.h>

namespace leafwrap {
namespace {

using testing::Each;
using testing::FloatNear;

constexpr float full_shade = 0.25F;

Source source_of(const std::vector<Mesh>& meshes) {
    Source source;
    for (const Mesh& mesh : meshes) {
        test::add_part(source.scene, "leaves", mesh);
    }
    return source;
}

Buffer<float> light(const Source& source, std::span<const Vec3> points,
                    const OcclusionOptions& options = {}) {
    std::vector<Occluder> occluders;
    occluders.reserve(source.scene.parts.size());
    for (std::size_t part = 0; part < source.scene.parts.size(); ++part) {
        occluders.push_back({&source, part, source.scene.parts[part].to_scene});
    }
    return occlusion(occluders, points, options);
}

float light_at(const Source& source, const Vec3& point, const OcclusionOptions& options = {}) {
    return light(source, {&point, 1}, options).front();
}

Mesh roof(float half_side) {
    return test::card(0.2F * up(), half_side * Vec3::UnitZ(), half_side * Vec3::UnitX());
}

/// A random crown in crown space.
Mesh crown(std::uint64_t seed) {
    Mesh mesh = test::random_crown(seed, 500);
    Box bounds;
    for (const Vec3& position : mesh.positions) {
        bounds.extend(position);
    }
    Buffer<Vec3> positions;
    for (const Vec3& position : mesh.positions) {
        positions.emplace_back((position - bounds.center()) / bounds.diagonal().norm());
    }
    mesh.positions = std::move(positions);
    return mesh;
}

TEST(Occlusion, ACardDoesNotShadeItself) {
    test::Random random(1);
    for (int trial = 0; trial < 12; ++trial) {
        const Vec3 right = random.between(0.01F, 0.35F) * random.direction();
        const Mesh mesh = test::card(Vec3::Zero(), right, right.cross(random.direction()));
        std::vector<Vec3> points(mesh.positions.begin(), mesh.positions.end());
        points.emplace_back(0.3F * right);
        EXPECT_THAT(light(source_of({mesh}), points), Each(FloatNear(1, 1e-3F)));
        EXPECT_THAT(light(source_of({mesh}), points, {.sun = random.direction()}),
                    Each(FloatNear(1, 1e-3F)));
    }
}

TEST(Occlusion, ARoofShadesWhatIsBelowButNeverToBlack) {
    const Source source = source_of({roof(100)});
    EXPECT_NEAR(light_at(source, Vec3::Zero()), full_shade, 1e-6F);
    EXPECT_EQ(light_at(source, 0.3F * up()), 1);
    EXPECT_NEAR(light_at(source, Vec3(20, 0, 0)), full_shade, 1e-6F);
}

TEST(Occlusion, FollowsTheShareOfTheSkyThatIsHidden) {
    // From a cube's centre, its top hides a third of the upper half.
    const float hidden = 1.0F / 3;
    EXPECT_NEAR(light_at(source_of({roof(0.2F)}), Vec3::Zero(), {.rays = 1024}),
                1 - (1 - full_shade) * hidden * hidden, 0.005F);
}

TEST(Occlusion, StrengthScalesTheShade) {
    const Source source = source_of({roof(100)});
    EXPECT_EQ(light_at(source, Vec3::Zero(), {.strength = 0}), 1);
    EXPECT_NEAR(light_at(source, Vec3::Zero(), {.strength = 0.5F}), (1 + full_shade) / 2, 1e-6F);
}

TEST(Occlusion, AlphaLetsLightThrough) {
    Source source = source_of({roof(100)});
    test::set_texture(source, 0, 1, {{0, 0, 0, 0}});
    EXPECT_EQ(light_at(source, Vec3::Zero()), 1);
}

TEST(Occlusion, TheSunCastsAShadowWithASoftEdge) {
    const Source source = source_of({roof(0.15F)});
    const OcclusionOptions options{.sun = Vec3(3, 3, 0)};
    EXPECT_NEAR(light_at(source, Vec3(-0.2F, 0, 0), options), full_shade, 1e-6F);
    EXPECT_EQ(light_at(source, Vec3(0.1F, 0, 0), options), 1);
    EXPECT_NEAR(light_at(source, Vec3(-0.05F, 0, 0), options), 0.8F, 0.1F);
}

TEST(Occlusion, ACrownIsDarkInsideAndLightOnTop) {
    for (const std::uint64_t seed : {1, 2, 3}) {
        const Mesh mesh = crown(seed);
        const Vec3 top = *std::ranges::max_element(mesh.positions, {},
                                                   [](const Vec3& point) { return point.y(); });
        const Buffer<float> values = light(source_of({mesh}), std::array{top, Vec3(0, 0, 0)});
        EXPECT_GT(values[0], 0.95F);
        EXPECT_LT(values[1], 0.55F);
    }
}

TEST(Occlusion, NearbyPointsAreAlike) {
    const Mesh mesh = crown(4);
    test::Random random(5);
    std::vector<Vec3> points;
    for (const Vec3& position : mesh.positions) {
        points.push_back(position);
        points.emplace_back(position + 0.005F * random.direction());
    }
    const Buffer<float> values = light(source_of({mesh}), points);
    for (std::size_t point = 0; point < points.size(); point += 2) {
        ASSERT_NEAR(values[point], values[point + 1], 0.08F);
    }
}

TEST(Occlusion, DependsNeitherOnOtherPointsNorOnThreads) {
    const Mesh mesh = crown(6);
    const Source source = source_of({mesh});
    const Buffer<float> all = light(source, mesh.positions);
    const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    EXPECT_THAT(light(source, std::span(mesh.positions).subspan(700, 300)),
                testing::ElementsAreArray(all.data() + 700, 300));
}

} // namespace
} // namespace leafwrap
