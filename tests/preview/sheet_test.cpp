#include "leafwrap/preview/sheet.hpp"

#include "../../src/preview/sheet_render.hpp"
#include "leafwrap/assets/texture.hpp"
#include "leafwrap/stages/packing.hpp"
#include "support/cards.hpp"
#include "support/shapes.hpp"

#include <gmock/gmock.h>
#include <tbb/global_control.h>

namespace leafwrap {
namespace {

using sheet::Sample;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Subject::Label leaves{.plant = 0, .role = "foliage"};

Mesh facing_card(float half_side = 1) {
    return test::card(Vec3::Zero(), half_side * Vec3::UnitX(), half_side * up());
}

Transform moved(double x) { return Transform(Eigen::Translation3d(x, 0, 0)); }

/// A subject that starts as one card, and that no bake has changed.
class Sheet : public testing::Test {
protected:
    Sheet() {
        before().format = {.name = "glTF", .v_points_down = true, .states_sidedness = true};
        add(facing_card(), leaves);
    }

    Source& source() { return subject.files[0].before; }
    Scene& before() { return source().scene; }
    Scene& after() { return subject.files[0].after; }

    void add(const Mesh& mesh, const Subject::Label& label, double x = 0) {
        test::add_part(before(), "part", mesh, moved(x));
        subject.files[0].labels.push_back(label);
        after() = before();
    }

    sheet::Stage stage(bool baked, float yaw = 0) {
        const Exhibit exhibit = exhibits(subject).at(0);
        return {subject, exhibit.levels[0], baked, sheet::frame(subject, exhibit, yaw)};
    }

    /// What is seen in the middle of the picture, where there must be something.
    Sample middle(bool baked, float yaw = 0) {
        const std::optional<Sample> sample = stage(baked, yaw).sample({0.1F, 0});
        EXPECT_TRUE(sample);
        return sample.value_or(Sample());
    }

    std::vector<std::size_t> parts_shown(std::size_t exhibit, std::size_t level) {
        const std::vector<Exhibit> all = exhibits(subject);
        std::vector<std::size_t> parts;
        for (const Exhibit::Piece& piece : all.at(exhibit).levels.at(level).pieces) {
            parts.push_back(piece.part);
        }
        return parts;
    }

    void pack(const std::string& content, const Array<Vec3>& directions) {
        Mesh& mesh = after().meshes[0];
        const Array<Vec4> tangents(Buffer<Vec4>(directions.size(), Vec4(0, 1, 0, -1)));
        mesh.tangent_sets = {Channel<Vec4>(tangents)};
        mesh.uv_sets.emplace_back(
            pack_directions({directions, mesh.normals.values(), tangents, true}, {}));
        subject.packed = {{.content = content, .set = 1}};
    }

    Subject subject{.title = "card", .files = {{}}, .plants = {{.name = "a"}, {.name = "b"}}};
};

int height_of(const Preview& preview) { return decode_texture(preview.content)->height; }

TEST_F(Sheet, APlantKeepsItsPotButNotTheGroundNorColliders) {
    add(facing_card(0.5F), {.role = "other"}, 1);
    add(facing_card(50), {.role = "other"});
    add(facing_card(), {.role = "other"}, 30);
    add(facing_card(), {.plant = 0, .role = "collider"});
    add(facing_card(), {.lod = 2, .plant = 0, .role = "foliage"});
    EXPECT_THAT(parts_shown(0, 0), ElementsAre(0, 1));
    EXPECT_THAT(parts_shown(0, 1), ElementsAre(5));
}

TEST_F(Sheet, AForestShowsOneInstanceOfEachPlant) {
    add(facing_card(), leaves, 100);
    add(facing_card(), {.plant = 1, .role = "foliage"});
    after().parts[1].mesh = 0;
    EXPECT_THAT(parts_shown(0, 0), ElementsAre(0));
    EXPECT_THAT(parts_shown(1, 0), ElementsAre(2));
}

TEST_F(Sheet, BackFacesFollowTheMaterial) {
    before().materials[0].double_sided = true;
    EXPECT_TRUE(middle(false).normal.isApprox(Vec3::UnitZ()));
    EXPECT_TRUE(middle(false, 180).normal.isApprox(-Vec3::UnitZ()));
    EXPECT_FALSE(stage(true, 180).sample({0, 0}));
}

TEST_F(Sheet, BackFacesThatNoMaterialDescribesKeepTheirNormals) {
    before().format.states_sidedness = false;
    EXPECT_TRUE(middle(false, 180).unstated_back);
    EXPECT_TRUE(middle(false, 180).normal.isApprox(Vec3::UnitZ()));

    add(test::card(Vec3::Zero(), -Vec3::UnitX(), up()), leaves);
    EXPECT_TRUE(middle(false).normal.isApprox(Vec3::UnitZ()));
    EXPECT_TRUE(middle(false, 180).normal.isApprox(-Vec3::UnitZ()));
}

TEST_F(Sheet, TexturesColourAndCutTheCards) {
    test::set_texture(source(), 0, 2, {{0, 0, 0, 0}, {255, 0, 0, 255}});
    EXPECT_FALSE(stage(false).sample({-0.5F, 0}));
    EXPECT_EQ(middle(false).color, Vec3(1, 0, 0));
}

TEST_F(Sheet, AMissingTextureGivesPlainCardsAndANote) {
    before().images = {{.path = "C:\\Users\\someone/leaf.png"}};
    before().materials[0].color_image = 0;
    before().meshes[0].color_sets.emplace_back(Buffer<Vec4>(4, Vec4(1, 0, 1, 1)));
    const Vec3 color = middle(false).color;
    EXPECT_GT(color.y(), 2 * color.x());
    EXPECT_THAT(draw_sheet(subject).notes, ElementsAre(HasSubstr("texture leaf.png is missing")));
}

TEST_F(Sheet, CardsWithNoAreaGetANote) {
    add(facing_card(0), leaves);
    EXPECT_THAT(drawing_notes(subject, exhibits(subject)), ElementsAre(HasSubstr("no area")));
}

TEST_F(Sheet, OcclusionShowsFromAnyChannelAndDoesNotTint) {
    after().meshes[0].color_sets.emplace_back(Buffer<Vec4>(4, Vec4(1, 1, 0.5F, 1)));
    subject.occlusion = {.set = 0, .channel = 2};
    EXPECT_NEAR(middle(true).occlusion, 0.5F, 1e-5F);
    EXPECT_EQ(middle(true).color, middle(false).color);
}

TEST_F(Sheet, PackedWrappedNormalsLightTheAfter) {
    const Vec3 direction = Vec3(1, 2, -3).normalized();
    pack("wrapped", Buffer<Vec3>(4, direction));
    EXPECT_LT(angle_between(middle(true).normal, direction), 1e-3F);
}

TEST_F(Sheet, TheOutlineFollowsThePackedDirections) {
    Buffer<Vec3> outward;
    for (const Vec3& position : before().meshes[0].positions) {
        outward.push_back(position.normalized());
    }
    pack("outline", std::move(outward));
    // From behind, the card is culled and its hull is not.
    const Vec2 beside(0.846F, 0);
    EXPECT_FALSE(stage(false, 180).sample(beside));
    EXPECT_TRUE(stage(true, 180).sample(beside).value_or(Sample()).ink);
}

TEST_F(Sheet, TheLitSideFollowsTheSun) {
    const Vec3 left = -Vec3::UnitX();
    after().meshes[0].normals = Channel<Vec3>(Array<Vec3>{left, -left, -left, left});
    const std::array<sheet::Look, 2> looks{{{.sun = left}, {.sun = -left}}};
    std::vector<sheet::Canvas> pictures = render(stage(true), looks, 16);
    EXPECT_GT(pictures[0].at(4, 8)[1], pictures[0].at(11, 8)[1] + 50);
    EXPECT_GT(pictures[1].at(11, 8)[1], pictures[1].at(4, 8)[1] + 50);
}

TEST_F(Sheet, TheShadowFallsAwayFromTheSun) {
    before().materials[0].double_sided = true;
    const sheet::Stage seen = stage(false);
    const Vec2 behind_the_foot = seen.camera().foot.head<2>() + Vec2(0, 0.1F);
    EXPECT_GT(seen.ground_shadow(behind_the_foot, {0, 0.6F, 0.8F}), 0.5F);
    EXPECT_LT(seen.ground_shadow(behind_the_foot, {0, 0.6F, -0.8F}), 0.25F);
}

TEST_F(Sheet, AnyNumberOfMeasuresAndAnyLengthOfTextFit) {
    const int bare = height_of(draw_sheet(subject));
    subject.title = subject.command = std::string(10'000, 'W');
    subject.measures.assign(100, {"name", "value"});
    subject.measures[0] = {subject.title, subject.title};
    EXPECT_THAT(height_of(draw_sheet(subject)) - bare,
                testing::AllOf(testing::Gt(190), testing::Lt(500)));
}

TEST_F(Sheet, MeshesWithNoNormalsOrNoSizeAreDrawn) {
    before().meshes[0].normals = {};
    EXPECT_TRUE(middle(false).normal.isApprox(Vec3::UnitZ()));
    before().parts[0].to_scene.scale(0.0);
    EXPECT_FALSE(stage(false).sample({0, 0}));
    subject.files[0].labels[0].role = "collider";
    EXPECT_THAT(draw_sheet(subject).notes, ElementsAre("There is nothing to draw."));
}

TEST_F(Sheet, LevelsAddARowAndThreadsChangeNothing) {
    const int one_level = height_of(draw_sheet(subject));
    add(test::random_crown(1, 60), {.lod = 1, .plant = 0, .role = "foliage"});
    const Preview preview = draw_sheet(subject);
    EXPECT_GT(height_of(preview), one_level + 190);
    EXPECT_THAT(preview.notes, IsEmpty());

    const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    EXPECT_TRUE(as_text(draw_sheet(subject).content) == as_text(preview.content));
}

TEST_F(Sheet, AnOverviewAsksForEachAssetOnceAndSkipsThoseThatGiveNothing) {
    std::vector<std::size_t> asked;
    const Preview one = draw_overview(2, [&](std::size_t index) {
        asked.push_back(index);
        return index == 0 ? std::nullopt : std::optional(subject);
    });
    EXPECT_THAT(asked, ElementsAre(0, 1));
    EXPECT_GT(height_of(draw_overview(3, [&](std::size_t) { return subject; })),
              height_of(one) + 300);
}

} // namespace
} // namespace leafwrap
