#include "leafwrap/pipeline/bake.hpp"
#include "specimens.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::SizeIs;

const Mesh& crown() { return specimen("broadleaf").foliage; }
const Mesh& wood() { return specimen("broadleaf").others[0]; }

std::size_t count_copies(const Survey& found) {
    std::size_t copies = 0;
    for (const Plant& plant : found.plants) {
        copies += std::count_if(plant.foliage.begin(), plant.foliage.end(),
                                [](const Member& member) { return member.needs_copy; });
    }
    return copies;
}

/// A trunk (part 0) and one twig mesh placed through its crown, at each of some places.
Scene twig_trees(int twigs, const std::vector<double>& places = {0}) {
    Scene scene = empty_scene();
    add_part(scene, "a", wood());
    add_cut_out(scene, "b", Sculpt().cloud(0.5F * up(), 0.4F, 12, 0.15F).mesh());
    Scene forest = scene;
    for (const double x : places) {
        Random random(2);
        add_instance(forest, 0, moved(x, 0, 0));
        for (int twig = 0; twig < twigs; ++twig) {
            const Vec3d out = random.direction().cast<double>();
            Transform placed = moved(x + 1.3 * out.x(), 5 + 1.3 * out.y(), 1.3 * out.z());
            add_instance(forest, 1,
                         placed.rotate(Eigen::Quaterniond::FromTwoVectors(Vec3d::UnitY(), out)));
        }
    }
    forest.parts.erase(forest.parts.begin(), forest.parts.begin() + 2);
    return forest;
}

TEST(Grouping, OneNodeACardIsOneCrown) {
    for (const bool has_trunk : {true, false}) {
        Scene scene = empty_scene();
        for (std::size_t card = 0; card < 400; ++card) {
            add_part(scene, "Plane." + std::to_string(card),
                     {.positions = crown().positions.slice(4 * card, 4),
                      .triangles = crown().triangles.slice(0, 2)});
        }
        if (has_trunk) {
            add_part(scene, "Cylinder", trunk());
        }
        EXPECT_THAT(survey_of(scene).plants, ElementsAre(Field(&Plant::foliage, SizeIs(400))))
            << has_trunk;
    }
}

TEST(Grouping, LobesOnOneTrunkAreOneCrown) {
    Scene scene = empty_scene();
    add_part(scene, "trunk", specimen("lobes").others[0]);
    const Mesh lobe = Sculpt().cloud(Vec3::Zero(), 0.8F, 100, 0.15F).mesh();
    add_cut_out(scene, "Tree_1", lobe, moved(-2.5, 4, 0));
    add_cut_out(scene, "Tree_2", lobe, moved(2.5, 4.5, 0));
    add_cut_out(scene, "Tree_3", lobe, moved(0, 7, 0));
    const Survey found = survey_of(scene);
    ASSERT_THAT(found.plants, SizeIs(1));
    EXPECT_THAT(parts_of(found.plants[0]), ElementsAre(1, 2, 3));
    EXPECT_THAT(found.plants[0].wood, ElementsAre(Field(&Member::part, 0)));
}

TEST(Grouping, LobesWhoseTrunkIsInAnotherFileAreOneCrown) {
    Scene scene = empty_scene();
    add_cut_out(scene, "leaves", specimen("lobes").foliage);
    EXPECT_THAT(survey_of(scene).plants, ElementsAre(Field(&Plant::sprawls, true)));
}

TEST(Grouping, NeighboursKeepTheirOwnCrownsThoughTheyTouch) {
    Scene scene = empty_scene();
    for (const double x : {0.0, 3.5, 20.0}) {
        add_part(scene, "a", Sculpt().add(wood(), moved(x, 0, 0)).mesh());
        add_cut_out(scene, "b", Sculpt().add(crown(), moved(x, 0, 0)).mesh());
    }
    const Survey found = survey_of(scene);
    ASSERT_THAT(found.plants, SizeIs(3));
    for (std::size_t part = 0; part < 6; ++part) {
        EXPECT_EQ(found.parts[0][part].plant, part / 2);
    }
}

TEST(Grouping, PlantsInOneMeshAreParted) {
    for (const char* kind : {"broadleaf", "bush"}) {
        const Mesh one = merged(specimen(kind).scene()).meshes[0];
        Scene scene = empty_scene();
        add_cut_out(scene, "a",
                    Sculpt().add(one).add(one, moved(9, 0, 0)).add(one, moved(0, 0, 9)).mesh());
        const Survey found = survey_of(scene);
        ASSERT_THAT(found.plants, SizeIs(3)) << kind;
        for (std::size_t plant = 0; plant < 3; ++plant) {
            const Array<std::uint32_t>& triangles = found.plants[plant].foliage.at(0).triangles;
            ASSERT_EQ(triangles.size(), specimen(kind).foliage.triangles.size());
            EXPECT_EQ(triangles[0], plant * one.triangles.size());
        }
    }
}

TEST(Grouping, AnOrchardInOneMeshIsManyPlants) {
    Sculpt orchard;
    for (int row = 0; row < 20; ++row) {
        for (int column = 0; column < 20; ++column) {
            orchard.cloud(3.5F * Vec3(row, 0.2F, column), 0.6F, 40, 0.2F);
        }
    }
    Scene scene = empty_scene();
    add_cut_out(scene, "a", orchard.mesh());
    EXPECT_EQ(survey_of(scene).plants.size(), 400);
}

TEST(Grouping, VariantsAtTheOriginAreToldByTheirNamesOrGroups) {
    Scene named = empty_scene();
    Scene grouped = empty_scene();
    Scene tufts = empty_scene();
    for (const std::string variant : {"A", "B"}) {
        const Transform size = moved(0, 0, 0, 0, variant == "A" ? 1 : 1.2);
        add_part(named, "Oak" + variant + "_Trunk", wood(), size);
        add_cut_out(named, "Oak" + variant + "_Leaves", crown(), size);
        add_group(grouped, "group",
                  {add_part(grouped, "a", wood(), size), add_cut_out(grouped, "b", crown(), size)});
        add_part(tufts, "Grass_" + variant, specimen("grass").foliage, size);
    }
    EXPECT_THAT(survey_of(named).plants, SizeIs(2));
    EXPECT_THAT(survey_of(grouped).plants, SizeIs(2));
    EXPECT_THAT(survey_of(tufts).plants,
                ElementsAre(Field(&Plant::name, "Grass_A"), Field(&Plant::name, "Grass_B")));
}

TEST(Grouping, UndergrowthIsNoPartOfTheCrownAbove) {
    Scene scene = specimen("broadleaf").scene();
    add_part(scene, "grass", specimen("grass").foliage, moved(0.6, 0, 0));
    EXPECT_THAT(survey_of(scene).plants,
                ElementsAre(Field(&Plant::habit, Habit::tree), Field(&Plant::habit, Habit::grass)));
}

TEST(Grouping, BoundsAreTightUnderRotation) {
    Scene scene = empty_scene();
    add_cut_out(scene, "leaves", crown(), moved(100, 0, 0, 0.8));
    Box3d expected;
    for (const Vec3& position : crown().positions) {
        expected.extend(scene.parts[0].to_scene * position.cast<double>());
    }
    EXPECT_TRUE(survey_of(scene).plants.at(0).bounds.isApprox(expected));
}

TEST(Instances, OfAPlantAreBakedOnceInADenseForestOnASlope) {
    for (const auto& [kind, spacing] :
         {std::pair("broadleaf", 3.5), {"bush", 1.5}, {"grass", 0.4}}) {
        Scene scene = specimen(kind).scene();
        const std::size_t parts = scene.parts.size();
        Random random(4);
        for (int index = 1; index < 900; ++index) {
            const int row = index / 30;
            const double turn = random.between(0, 6);
            const Transform place = moved(spacing * row, 0.3 * spacing * row,
                                          spacing * (index % 30), turn, random.between(0.8F, 1.2F));
            for (std::size_t part = 0; part < parts; ++part) {
                add_instance(scene, part, place);
            }
        }
        const Survey found = survey_of(scene);
        ASSERT_EQ(found.plants.size(), 1) << kind;
        EXPECT_EQ(found.plants[0].instances, 900) << kind;
        EXPECT_EQ(found.plants[0].foliage.size(), 1) << kind;
        EXPECT_EQ(count_copies(found), 0) << kind;
    }
}

TEST(Instances, OfATwigEachTakeACopy) {
    const Survey found = survey_of(twig_trees(60, {0, 10}));
    EXPECT_THAT(found.plants, ElementsAre(Field(&Plant::foliage, SizeIs(60)),
                                          Field(&Plant::foliage, SizeIs(60))));
    EXPECT_EQ(count_copies(found), 119);
}

TEST(Instances, OfATwigOnTheGpuAreLeftAloneWithANote) {
    Scene scene = twig_trees(60);
    for (Part& part : scene.parts) {
        part.can_copy = false;
    }
    const Survey found = survey_of(scene);
    EXPECT_THAT(found.plants, SizeIs(0));
    EXPECT_THAT(found.doubts, ElementsAre(testing::HasSubstr("instanced on the GPU")));
}

TEST(Instances, ThatAreExcludedKeepTheMesh) {
    Scene scene = specimen("bush").scene();
    scene.nodes[scene.parts[add_instance(scene, 0, moved(5, 0, 0))].node].name = "spare";
    const Survey found = survey_of(scene, {.exclude = {"spare"}});
    ASSERT_THAT(found.plants, SizeIs(1));
    EXPECT_THAT(found.plants[0].foliage, Each(Field(&Member::needs_copy, true)));
}

TEST(BakedFile, GivesTheSurveyOfItsOriginal) {
    for (const Scene& scene : {merged(specimen("broadleaf").scene()),
                               specimen("thick_leaves").scene(), twig_trees(40)}) {
        const BakeResult result =
            bake({.sources = {{.name = "asset.glb", .scene = scene}}}, Operation::wrap, {});
        const Survey again = survey_of(without_bake(apply(scene, result.files[0].edits)));
        ASSERT_THAT(result.survey.plants, SizeIs(1));
        ASSERT_THAT(again.plants, SizeIs(1));
        const Plant& before = result.survey.plants[0];
        EXPECT_EQ(parts_of(again.plants[0]), parts_of(before));
        EXPECT_TRUE(again.plants[0].bounds.isApprox(before.bounds, 0));
        EXPECT_EQ(std::pair(again.plants[0].habit, again.plants[0].sprawls),
                  std::pair(before.habit, before.sprawls));
        for (std::size_t part = 0; part < scene.parts.size(); ++part) {
            EXPECT_THAT(again.parts[0][part].leaves,
                        testing::ElementsAreArray(result.survey.parts[0][part].leaves));
        }
    }
}

} // namespace
} // namespace leafwrap::test
