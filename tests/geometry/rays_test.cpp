#include "leafwrap/geometry/rays.hpp"

#include "support/cards.hpp"
#include "support/shapes.hpp"

#include <gtest/gtest.h>

namespace leafwrap {
namespace {

using test::Pixel;

constexpr Pixel solid{255, 128, 0, 255};
constexpr Pixel clear{255, 255, 255, 0};

Mesh wall(float z) { return test::card({0, 0, z}, Vec3::UnitX(), Vec3::UnitY()); }

Body plain(Mesh mesh, Faces faces = Faces::both) {
    return {.mesh = std::move(mesh), .skins = {{.faces = faces}}};
}

Ray toward_wall(float x, float y) { return {{x, y, 5}, -Vec3::UnitZ()}; }

/// A wall whose image is solid in its top left quarter alone.
class PaintedWall : public testing::Test {
protected:
    PaintedWall() {
        source.scene.format = {.v_points_down = true, .states_sidedness = true};
        test::add_part(source.scene, "wall", wall(0));
        test::set_texture(source, 0, 2, {solid, clear, clear, clear});
    }

    Material& material() { return source.scene.materials[0]; }
    Mesh& mesh() { return source.scene.meshes[0]; }

    /// '#' where a ray is stopped: top left, top right, bottom left, bottom right.
    std::string quarters() {
        const RayTracer tracer(
            {{.mesh = mesh(), .skins = {{Painter().paint(source, mesh(), material())}}}});
        std::string marks;
        for (const float y : {0.5F, -0.5F}) {
            for (const float x : {-0.4F, 0.4F}) {
                const Ray ray = toward_wall(x, y);
                EXPECT_EQ(tracer.is_blocked(ray), tracer.first_hit(ray).has_value());
                marks += tracer.is_blocked(ray) ? '#' : '.';
            }
        }
        return marks;
    }

    Source source;
};

TEST_F(PaintedWall, AlphaLetsRaysThrough) { EXPECT_EQ(quarters(), "#..."); }

TEST_F(PaintedWall, VMayPointUp) {
    source.scene.format.v_points_down = false;
    EXPECT_EQ(quarters(), "..#.");
}

TEST_F(PaintedWall, TheImageIsMovedAndRepeats) {
    material().uv_transform(0, 2) = -3.5F;
    EXPECT_EQ(quarters(), ".#..");
}

TEST_F(PaintedWall, OnlyAFormatThatStatesItIgnoresAlpha) {
    material().alpha = Material::Alpha::opaque;
    EXPECT_EQ(quarters(), "####");
    source.scene.format.states_sidedness = false;
    EXPECT_EQ(quarters(), "#...");
}

TEST_F(PaintedWall, AnOpacityImageIsReadFromAlphaOrElseFromGrey) {
    const auto use_as_opacity = [&](const Array<Pixel>& pixels) {
        test::set_texture(source, 0, 2, pixels);
        material().opacity_image = std::exchange(material().color_image, 0);
    };
    use_as_opacity({clear, solid});
    EXPECT_EQ(quarters(), ".#.#");
    use_as_opacity({{255, 255, 255, 255}, {0, 0, 0, 255}});
    EXPECT_EQ(quarters(), "#.#.");
}

TEST_F(PaintedWall, IsSolidWithoutItsImage) {
    source.texture = Source().texture;
    EXPECT_EQ(quarters(), "####");
}

TEST_F(PaintedWall, IsSolidWithoutUvs) {
    mesh().uv_sets.clear();
    EXPECT_EQ(quarters(), "####");
}

TEST_F(PaintedWall, UvsThatAreNotFiniteReadTheFirstPixel) {
    const Vec2 bad(std::nanf(""), std::numeric_limits<float>::infinity());
    mesh().uv_sets = {Channel<Vec2>(Array<Vec2>{bad, bad, bad, bad})};
    EXPECT_EQ(quarters(), "####");
}

TEST_F(PaintedWall, PaintsOfOneImageShareTheirStencil) {
    Painter painter;
    const Paint first = painter.paint(source, mesh(), material());
    ASSERT_TRUE(first.stencil());
    EXPECT_EQ(painter.cutout(source, mesh(), material()).stencil(), first.stencil());
    material().alpha_cutoff = 0;
    EXPECT_FALSE(painter.cutout(source, mesh(), material()).stencil());
}

TEST_F(PaintedWall, TheCutoutOfAnOpaqueMaterialDecodesNoImage) {
    material().alpha = Material::Alpha::opaque;
    source.texture = [](std::size_t) {
        ADD_FAILURE();
        return nullptr;
    };
    EXPECT_FALSE(Painter().cutout(source, mesh(), material()).has_images());
}

TEST_F(PaintedWall, ColourIsLinearAndTinted) {
    material().color = {0.5F, 1, 1, 1};
    const Vec3 color = Painter().paint(source, mesh(), material()).color({1, {0.1F, 0.8F}});
    EXPECT_LT((color - Vec3(0.5F, 0.2159F, 0)).norm(), 1e-3F);
}

TEST(Srgb, EveryValueComesBack) {
    for (int value = 0; value < 256; ++value) {
        EXPECT_EQ(to_srgb(from_srgb(value)), value);
    }
    EXPECT_EQ(to_srgb(7), 255);
    EXPECT_EQ(to_srgb(std::nanf("")), 0);
}

TEST(Rays, FindTheNearestPoint) {
    const RayTracer tracer({plain(wall(0)), plain({}), plain(wall(2))});
    const Hit hit = tracer.first_hit(toward_wall(0.5F, -0.25F)).value_or(Hit());
    ASSERT_EQ(hit.body, 2U);
    EXPECT_NEAR(hit.distance, 3, 1e-5F);
    const Mesh& mesh = tracer.bodies()[2].mesh;
    const Vec3 place =
        interpolate(mesh.positions, mesh.triangles[hit.point.triangle], hit.point.weights);
    EXPECT_TRUE(place.isApprox(Vec3(0.5F, -0.25F, 2)));
    EXPECT_FALSE(tracer.first_hit(toward_wall(1.5F, 0)));
}

TEST(Rays, CountOnlyTheirStretch) {
    const RayTracer tracer({plain(wall(0))});
    EXPECT_TRUE(tracer.is_blocked({{0, 0, 5}, -Vec3::UnitZ(), 4.9F, 5.1F}));
    EXPECT_FALSE(tracer.is_blocked({{0, 0, 5}, -Vec3::UnitZ(), 0, 4.9F}));
    EXPECT_FALSE(tracer.is_blocked({{0, 0, 5}, -Vec3::UnitZ(), 5.1F}));
    EXPECT_FALSE(RayTracer({}).is_blocked(toward_wall(0, 0)));
}

TEST(Rays, PassThroughCulledFacesWhetherMirroredOrNot) {
    const Ray from_behind{{0, 0, -5}, Vec3::UnitZ()};
    for (const double mirror : {1, -1}) {
        for (const Faces faces : {Faces::both, Faces::front, Faces::back}) {
            Body body = plain(wall(0), faces);
            body.place.scale(Vec3d(mirror, 1, 1));
            const RayTracer tracer({body});
            EXPECT_EQ(tracer.is_blocked(toward_wall(0, 0)), faces != Faces::back);
            EXPECT_EQ(tracer.is_blocked(from_behind), faces != Faces::front);
            EXPECT_FALSE(tracer.is_blocked(
                {.origin = from_behind.origin, .direction = Vec3::UnitZ(), .fronts_only = true}));
        }
    }
}

TEST(Rays, TheFirstOfCoincidentBodiesWins) {
    const Body crown = plain(test::random_crown(1, 300));
    const RayTracer tracer(std::vector<Body>(7, crown));
    test::Random random(2);
    int hits = 0;
    for (int ray = 0; ray < 2000; ++ray) {
        if (const auto hit = tracer.first_hit({5 * up(), random.direction()})) {
            ASSERT_EQ(hit->body, 0U);
            ++hits;
        }
    }
    EXPECT_GT(hits, 1000);
}

} // namespace
} // namespace leafwrap
