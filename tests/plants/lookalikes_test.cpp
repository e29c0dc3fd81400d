#include "specimens.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

const Mesh& crown() { return specimen("broadleaf").foliage; }
const Mesh& wood() { return specimen("broadleaf").others[0]; }

/// Copies of a mesh that face every way, through the broadleaf's crown.
Mesh strewn(const Mesh& mesh, int count, unsigned seed = 1) {
    Random random(seed);
    Sculpt all;
    for (int index = 0; index < count; ++index) {
        Transform place = moved(0, 5, 0);
        place.translate(random.direction().cast<double>() * random.between(0.5F, 1.8F));
        const Vec3d axis = random.direction().cast<double>();
        all.add(mesh, place.rotate(Eigen::AngleAxisd(random.between(0, 6), axis)));
    }
    return all.mesh();
}

/// How many of a mesh's triangles are foliage when it is the crown of a tree.
std::size_t leaves_on_tree(const std::string& name, const Mesh& mesh) {
    Scene scene = empty_scene();
    add_part(scene, name, mesh);
    add_part(scene, "a", wood());
    return count_leaves(survey_of(scene).parts[0][0]);
}

Mesh thick_leaf(float width, float thickness) {
    return Sculpt().ball(Vec3::Zero(), {0.3F, thickness, width}).mesh();
}

TEST(Lookalikes, TwigsWithThreeUnevenSidesAreNoThickLeaves) {
    const Mesh twig{
        .positions =
            {{0, 0, 0}, {0.02F, 0, 0}, {0, 0, 0.02F}, {0, 1, 0}, {0.02F, 1, 0}, {0, 1, 0.02F}},
        .triangles = {{0, 3, 1}, {1, 3, 4}, {1, 4, 2}, {2, 4, 5}, {2, 5, 0}, {0, 5, 3}}};
    EXPECT_EQ(leaves_on_tree("Branch", strewn(twig, 300)), 0);
}

TEST(Lookalikes, CopiesOfOneThickLeafShareAVerdict) {
    const Mesh leaves = Sculpt()
                            .add(strewn(thick_leaf(0.15F, 0.018F), 60))
                            .add(strewn(thick_leaf(0.04F, 0.03F), 30, 2))
                            .mesh();
    EXPECT_EQ(leaves_on_tree("b", leaves), leaves.triangles.size());
}

TEST(Lookalikes, ThickLeavesAmongOpenOnesAreLeaves) {
    const Mesh leaves = Sculpt().add(crown()).add(strewn(thick_leaf(0.15F, 0.018F), 40)).mesh();
    EXPECT_EQ(leaves_on_tree("b", leaves), leaves.triangles.size());
}

TEST(Lookalikes, CurledLeavesGoWithNamedOnesButTwigsAndTrunksDoNot) {
    const Mesh curled = Sculpt().tube(Vec3::Zero(), 0.5F * up(), 0.03F).mesh();
    const Mesh leaves = Sculpt().add(crown()).add(strewn(curled, 60)).mesh();
    EXPECT_EQ(leaves_on_tree("Leaves", leaves), leaves.triangles.size());
    const Mesh twigs = strewn(Sculpt().tube(Vec3::Zero(), up(), 0.01F).mesh(), 60);
    EXPECT_EQ(leaves_on_tree("Leaves", Sculpt().add(crown()).add(twigs).mesh()),
              crown().triangles.size());
    EXPECT_EQ(leaves_on_tree("Leaves", Sculpt().add(leaves).add(wood()).mesh()),
              crown().triangles.size());
}

TEST(Lookalikes, AFewBoardsAreNoCrownThoughNamedAfterATree) {
    const Mesh board =
        Sculpt()
            .brick(Vec3::Zero(), 0.8F * Vec3::UnitX(), 0.02F * up(), 0.5F * Vec3::UnitZ())
            .mesh();
    EXPECT_EQ(leaves_on_tree("Pine", strewn(board, 8)), 0);
}

TEST(Lookalikes, LeavesOfFurnitureAndCanopiesOfGlassAreNoFoliage) {
    for (const char* name : {"chair_leaf", "TableLeaf", "leaf_chrome"}) {
        EXPECT_EQ(leaves_on_tree(name, strewn(thick_leaf(0.15F, 0.018F), 4)), 0) << name;
    }
    Scene scene = empty_scene();
    const Mesh panes = Sculpt().cloud(up(), 1, 5, 0.3F).mesh();
    add_group(scene, "Canopy", {add_part(scene, "CanopyGlass", panes)});
    EXPECT_THAT(survey_of(scene).plants, IsEmpty());
}

TEST(Lookalikes, ASolidWhoseFacesEachShowTheWholeTextureNeedsAlphaOrAName) {
    const Mesh ball = Sculpt().ball(up(), Vec3::Ones()).mesh();
    const Mesh balls = strewn(ball, 4);
    Buffer<Vec3> positions;
    Buffer<Triangle> triangles;
    Buffer<Vec2> uvs;
    for (const Triangle& corners : balls.triangles) {
        const auto first = static_cast<std::uint32_t>(positions.size());
        triangles.push_back({first, first + 1, first + 2});
        for (int corner = 0; corner < 3; ++corner) {
            positions.push_back(balls.positions[corners[corner]]);
            uvs.push_back(Vec3::Unit(corner).tail<2>());
        }
    }
    Mesh hull{.positions = std::move(positions), .triangles = std::move(triangles)};
    hull.uv_sets.emplace_back(Array<Vec2>(std::move(uvs)));
    Scene plain = empty_scene();
    Scene cut_out = empty_scene();
    add_part(plain, "a", hull);
    add_cut_out(cut_out, "a", hull);
    EXPECT_THAT(survey_of(plain).plants, IsEmpty());
    EXPECT_THAT(survey_of(cut_out).plants, testing::Not(IsEmpty()));
}

TEST(Lookalikes, StripsNamedAsWoodAreBelievedBesideSolidLeaves) {
    Scene scene = specimen("broadleaf").scene();
    scene.materials[0].name = "Stems";
    add_part(scene, "Leaves", Sculpt().ball(7.5F * up(), Vec3::Constant(0.3F)).mesh());
    EXPECT_EQ(count_leaves(survey_of(scene).parts[0][0]), 0);
}

TEST(Lookalikes, BaublesAreNoTrunks) {
    Scene scene = empty_scene();
    for (const Vec3& place : {Vec3(-1, 1, 0), Vec3(1, 1, 0)}) {
        add_cut_out(scene, "a", Sculpt().cloud(place, 1, 50, 0.3F).mesh());
        add_part(scene, "b", Sculpt().tube(place - 1.4F * up(), place - 1.1F * up(), 0.02F).mesh());
    }
    EXPECT_THAT(survey_of(scene).plants, SizeIs(1));
}

TEST(Lookalikes, BoughsThatSweepTheGroundAreNoUndergrowth) {
    Scene scene = specimen("conifer").scene();
    for (int index = 0; index < 6; ++index) {
        const Vec3 place = 1.2F * around(static_cast<float>(index) / 6) + 0.7F * up();
        const std::size_t bough =
            add_part(scene, "a", Sculpt().cloud(place, 0.7F, 20, 0.2F).mesh());
        scene.parts[bough].materials = {0};
    }
    EXPECT_THAT(survey_of(scene).plants, ElementsAre(Field(&Plant::foliage, SizeIs(7))));
}

TEST(Lookalikes, LeavesOnStalksOfTheirOwnAreOnePlant) {
    Scene scene = empty_scene();
    for (int index = 0; index < 5; ++index) {
        const Vec3 out = around(static_cast<float>(index) / 5);
        const Vec3 tip = 0.3F * out + up();
        add_part(scene, "stem", Sculpt().tube(0.3F * out, tip, 0.01F).mesh());
        add_part(scene, "leaf",
                 Sculpt().card(tip, 0.3F * out, 0.3F * up().cross(out) + 0.1F * up()).mesh());
    }
    EXPECT_THAT(survey_of(scene).plants, SizeIs(1));
}

TEST(Lookalikes, ACrownInOnePieceIsNoBladeOfGrass) {
    constexpr std::uint32_t steps = 200;
    Buffer<Vec3> positions;
    Buffer<Triangle> triangles;
    for (std::uint32_t step = 0; step < steps; ++step) {
        const float height = 0.02F * static_cast<float>(step);
        const Vec3 place = around(5 * height) + height * up();
        positions.push_back(place);
        positions.push_back(place + 0.1F * up());
        if (step > 0) {
            triangles.push_back({2 * step - 2, 2 * step, 2 * step - 1});
            triangles.push_back({2 * step - 1, 2 * step, 2 * step + 1});
        }
    }
    Scene scene = empty_scene();
    add_part(scene, "Leaves",
             {.positions = std::move(positions), .triangles = std::move(triangles)});
    EXPECT_THAT(survey_of(scene).plants, ElementsAre(Field(&Plant::habit, Habit::tree)));
}

} // namespace
} // namespace leafwrap::test
