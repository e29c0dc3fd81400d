#include "leafwrap/core/error.hpp"
#include "leafwrap/plants/lod_name.hpp"
#include "specimens.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::SizeIs;

Mesh crown_at(int level) {
    return Sculpt()
        .cloud(5 * up(), 2, 400 >> (2 * level), 0.3F * static_cast<float>(1 + level))
        .mesh();
}

Mesh cross() {
    return Sculpt()
        .card(4 * up(), 3 * Vec3::UnitX(), 4 * up())
        .card(4 * up(), 3 * Vec3::UnitZ(), 4 * up())
        .mesh();
}

/// One crown for each name, from the most detailed down, all in one material.
Scene chain(const std::vector<std::string>& names) {
    Scene scene = empty_scene();
    for (const std::string& name : names) {
        add_cut_out(scene, name, crown_at(static_cast<int>(scene.parts.size())));
        scene.materials.back().name = "Material";
    }
    return scene;
}

std::vector<int> lods(const Scene& scene) { return part_lods({.scene = scene}); }

TEST(LodName, IsFoundAnywhereInAnyCase) {
    const std::vector<std::tuple<std::string, std::string, int>> cases = {
        {"Oak_LOD2", "oak", 2}, {"oak.lod_1", "oak", 1}, {"OakLod03", "oak", 3},
        {"LOD0", "", 0},        {"LOD1_Oak", "oak", 1},  {"Oak_LOD1_Leaves", "oak_leaves", 1}};
    for (const auto& [name, stem, level] : cases) {
        const LodName parsed = parse_lod_name(name).value_or(LodName{"none"});
        EXPECT_EQ(std::pair(parsed.stem, parsed.level), std::pair(stem, level)) << name;
    }
    for (const char* name : {"Oak", "Clod1", "LODGroup", "Melody2", "Oak_LOD1024", ""}) {
        EXPECT_FALSE(parse_lod_name(name)) << name;
    }
}

TEST(Levels, ComeFromNodesTheirParentsOrMeshes) {
    EXPECT_THAT(lods(chain({"Oak_lod2", "Oak", "LOD1"})), ElementsAre(2, 0, 1));
    Scene scene = chain({"a", "b", "c"});
    add_group(scene, "Oak_LOD1", {1});
    scene.meshes[2].name = "c_LOD2";
    EXPECT_THAT(lods(scene), ElementsAre(0, 1, 2));
    EXPECT_THAT(part_lods({.lod = 3, .scene = scene}), ElementsAre(3, 3, 3));
}

TEST(Levels, OfADeclaredGroupBeatNames) {
    Scene scene = chain({"a_LOD5", "b"});
    scene.nodes[add_group(scene, "empty", {0})].lod = {7, 0};
    scene.nodes[1].lod = {7, 1};
    EXPECT_THAT(lods(scene), ElementsAre(0, 1));
    EXPECT_THAT(survey_of(scene).plants, ElementsAre(Field(&Plant::foliage, SizeIs(2))));
}

TEST(Levels, ComeFromTorquesDetailSizes) {
    Scene scene = chain({"oak500", "oak32"});
    EXPECT_THAT(lods(scene), ElementsAre(0, 0));
    add_group(scene, "detail32", {});
    add_group(scene, "detail500", {});
    EXPECT_THAT(lods(scene), ElementsAre(0, 1));
}

TEST(Levels, ShareOnePlantWithTheFinestAsItsReference) {
    const Survey found = survey_of(chain({"Oak_LOD1", "Oak_LOD2", "Oak_LOD3"}));
    ASSERT_THAT(found.plants, SizeIs(1));
    EXPECT_EQ(found.plants[0].reference_lod, 1);
    EXPECT_THAT(found.plants[0].foliage, ElementsAre(Field(&Member::lod, 1), Field(&Member::lod, 2),
                                                     Field(&Member::lod, 3)));
    EXPECT_TRUE(found.plants[0].bounds.isApprox(survey_of(chain({"Oak"})).plants.at(0).bounds));
}

TEST(Levels, WithTooFewCardsToTellFollowTheFinest) {
    Scene scene = chain({"a_LOD0"});
    const Mesh coarse = Sculpt().add(trunk()).cloud(5 * up(), 1, 3, 1.5F).mesh();
    add_cut_out(scene, "a_LOD1", coarse);
    EXPECT_EQ(count_leaves(survey_of(scene).parts[0][1]), 6);
}

TEST(Levels, InSiblingFilesGoByTheFilesNames) {
    std::vector<Source> files;
    for (const int level : {2, 0, 1}) {
        files.push_back({.name = "Var1.fbx", .lod = level, .scene = empty_scene()});
        add_cut_out(files.back().scene, "Mesh" + std::to_string(level) + "_LOD0",
                    level < 2 ? crown_at(level) : cross());
    }
    const Survey found = survey(files, {});
    ASSERT_THAT(found.plants, SizeIs(1));
    EXPECT_THAT(found.plants[0].foliage,
                ElementsAre(Field(&Member::source, 1), Field(&Member::source, 2)));
    EXPECT_EQ(found.parts[0][0].findings.at(0).role, Role::billboard);
}

TEST(Levels, OfVariantsAtTheOriginFollowTheirNames) {
    Scene scene = empty_scene();
    for (const char* name : {"Var1_LOD0", "Var2_LOD0", "Var2_LOD1", "Var1_LOD1"}) {
        add_cut_out(scene, name, specimen("bush").foliage);
    }
    const Survey found = survey_of(scene);
    ASSERT_THAT(found.plants, SizeIs(2));
    EXPECT_THAT(parts_of(found.plants[0]), ElementsAre(0, 3));
    EXPECT_THAT(parts_of(found.plants[1]), ElementsAre(1, 2));
}

TEST(Levels, OfInstancesAreBakedOnce) {
    Scene scene = chain({"Oak_LOD0", "Oak_LOD1"});
    for (int index = 1; index < 200; ++index) {
        add_instance(scene, 0, moved(6 * index, 0, 0, index));
        add_instance(scene, 1, moved(6 * index, 0, 0, index));
    }
    const Survey found = survey_of(scene);
    ASSERT_EQ(found.plants.size(), 1);
    EXPECT_EQ(found.plants[0].instances, 200);
    EXPECT_THAT(parts_of(found.plants[0]), ElementsAre(0, 1));
}

TEST(Levels, ThatDrawOneMeshNeedNoCopy) {
    Scene scene = chain({"Oak_LOD0"});
    scene.nodes[scene.parts[add_instance(scene, 0, moved(0, 0, 0))].node].name = "Oak_LOD1";
    const Survey found = survey_of(scene);
    EXPECT_THAT(parts_of(found.plants.at(0)), ElementsAre(0));
    EXPECT_EQ(found.parts[0][1].plant, 0);
}

TEST(Levels, ThatDrawSeveralPlantsAsOneJoinThem) {
    Scene scene = empty_scene();
    const Mesh bush = specimen("bush").foliage;
    add_cut_out(scene, "Row_LOD0", Sculpt().add(bush).add(bush, moved(4, 0, 0)).mesh());
    EXPECT_THAT(survey_of(scene).plants, SizeIs(2));
    add_cut_out(scene, "Row_LOD1",
                Sculpt().add(bush, moved(2, 0, 0) * Eigen::Scaling(2.8, 1.0, 1.0)).mesh());
    EXPECT_THAT(survey_of(scene).plants, SizeIs(1));
}

TEST(Levels, InOtherUnitsOrAtAnotherPivotAreAnError) {
    for (const char* kind : {"broadleaf", "bush"}) {
        for (const Transform& wrong :
             {moved(0, 0, 0, 0, 100), moved(0, 0, 0, 0, 0.01), moved(9, 0, 0)}) {
            Scene scene = specimen(kind).scene();
            scene.nodes[0].name = "Oak_LOD0";
            add_cut_out(scene, "Oak_LOD1", specimen(kind).foliage, wrong);
            EXPECT_THAT([&] { survey_of(scene); },
                        testing::ThrowsMessage<Error>(HasSubstr("LOD1 ('Oak_LOD1' in asset.glb)")))
                << kind;
            EXPECT_THAT(survey_of(scene, {.exclude = {"*lod1"}}).plants, SizeIs(1));
        }
    }
}

TEST(Billboards, AreALastLevelOfAFewQuads) {
    Scene scene = chain({"Oak_LOD0", "Oak_LOD1"});
    add_cut_out(scene, "Oak_LOD2", cross());
    scene.materials.back().name = "leaves";
    const Survey found = survey_of(scene);
    EXPECT_EQ(found.parts[0][2].findings.at(0).role, Role::billboard);
    EXPECT_THAT(parts_of(found.plants.at(0)), ElementsAre(0, 1));
    EXPECT_THAT(parts_of(survey_of(scene, {.billboards = true}).plants.at(0)),
                ElementsAre(0, 1, 2));
}

TEST(Billboards, AreNotTheLastLevelOfWhatNeverHadMoreCards) {
    Scene scene = empty_scene();
    add_cut_out(scene, "Grass_LOD0",
                Sculpt().add(cross()).add(cross(), moved(0, 0, 0, 0.8)).mesh());
    add_cut_out(scene, "Grass_LOD1", cross());
    EXPECT_THAT(parts_of(survey_of(scene).plants.at(0)), ElementsAre(0, 1));
}

TEST(Billboards, ThatAreIncludedDoNotShapeTheField) {
    Scene scene = chain({"Oak"});
    const Box3d crown = survey_of(scene).plants.at(0).bounds;
    add_cut_out(scene, "Oak_Billboard", cross());
    const Plant plant = survey_of(scene, {.billboards = true}).plants.at(0);
    EXPECT_THAT(plant.foliage,
                ElementsAre(Field(&Member::lod, 0), Field(&Member::lod, testing::Gt(0))));
    EXPECT_TRUE(plant.bounds.isApprox(crown));
}

} // namespace
} // namespace leafwrap::test
