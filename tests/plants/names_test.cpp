#include "leafwrap/core/error.hpp"
#include "specimens.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A specimen with the material of part 0 named.
Scene with_material(std::string_view kind, const std::string& name) {
    Scene scene = specimen(kind).scene();
    scene.materials[0].name = name;
    return scene;
}

Role role_of(const Scene& scene, std::size_t part = 0, const SurveyOptions& options = {}) {
    return survey_of(scene, options).parts[0][part].findings.at(0).role;
}

TEST(Names, MakeASolidCrownFoliageInManyLanguages) {
    for (const char* name : {"Leaves", "M_OakLeaf02", "leafsGreen", "FOLIAGE", "foilage", "Blätter",
                             "feuillage", "Hojas", "Листва", "葉", "TreeCanopy", "pine_needles"}) {
        const Survey found = survey_of(with_material("solid_tree", name));
        ASSERT_EQ(found.plants.size(), 1) << name;
        EXPECT_THAT(parts_of(found.plants[0]), ElementsAre(0)) << name;
    }
}

TEST(Names, ThatOnlyResembleLeavesDoNot) {
    for (const char* name :
         {"Sleeves", "Broadleaf", "DoorLeaf", "Crown", "Tree", "Grass", "Oak_NoLeaves"}) {
        EXPECT_NE(role_of(with_material("solid_tree", name)), Role::foliage) << name;
    }
}

TEST(Names, BranchIsCardsOrWoodByItsShape) {
    Scene scene = with_material("broadleaf", "Branch");
    scene.materials[1].name = "Branches";
    EXPECT_EQ(role_of(scene, 0), Role::foliage);
    EXPECT_EQ(role_of(scene, 1), Role::wood);
}

TEST(Names, ThatAreSwappedYieldToShape) {
    Scene scene = with_material("broadleaf", "Bark");
    scene.materials[1].name = "Leaves";
    EXPECT_EQ(role_of(scene, 0), Role::foliage);
    EXPECT_EQ(role_of(scene, 1), Role::wood);
}

TEST(Names, OfAnAtlasDoNotMakeItsTrunkOrPotFoliage) {
    for (const char* kind : {"broadleaf", "potted", "solid_tree"}) {
        const Scene apart = specimen(kind).scene();
        Scene shared = apart;
        Scene one = merged(apart);
        shared.materials[0].name = one.materials[0].name = "Foliage";
        shared.parts[1].materials = {0};
        EXPECT_THAT(parts_of(survey_of(shared).plants.at(0)), ElementsAre(0)) << kind;
        EXPECT_EQ(count_leaves(survey_of(one).parts[0][0]), apart.meshes[0].triangles.size())
            << kind;
    }
}

TEST(Names, OfWoodAreBelievedBesideNamedLeaves) {
    Scene scene = with_material("broadleaf", "Bark_Strips");
    add_cut_out(scene, "Leaves", specimen("broadleaf").foliage);
    EXPECT_EQ(role_of(scene, 0), Role::wood);
}

TEST(Names, AnUprightHedgeBesideATallerTreeIsNoTrunk) {
    Scene scene = with_material("solid_tree", "Leaves");
    const std::size_t hedge =
        add_part(scene, "Leaves", Sculpt().ball({6, 1.5F, 0}, {0.6F, 1.5F, 0.6F}).mesh());
    EXPECT_EQ(role_of(scene, hedge), Role::foliage);
}

TEST(Names, GrassIsBladesAndNotTheGround) {
    Scene scene = empty_scene();
    add_part(scene, "Grass",
             Sculpt().card(Vec3::Zero(), 9 * Vec3::UnitZ(), 9 * Vec3::UnitX()).mesh());
    add_part(scene, "GrassTuft",
             Sculpt().card(up(), Vec3::UnitX(), up()).card(up(), Vec3::UnitZ(), up()).mesh());
    EXPECT_EQ(role_of(scene, 0), Role::other);
    EXPECT_EQ(role_of(scene, 1), Role::foliage);
}

TEST(Names, OfOtherCardsOrOfASkeletonSpeakAgainstShape) {
    for (const char* name : {"Hair", "M_Smoke", "feathers"}) {
        EXPECT_EQ(role_of(with_material("bush", name)), Role::other) << name;
    }
    Scene rigged = with_material("bush", "Ivy");
    for (const char* bone : {"mixamorig:Hips", "Neck", "thigh_l"}) {
        add_group(rigged, bone, {});
    }
    EXPECT_EQ(role_of(rigged), Role::other);
}

TEST(Names, MarkCollidersAsEnginesDo) {
    const auto named = [](const char* name) {
        Scene scene = with_material("bush", "leaves");
        scene.nodes[0].name = name;
        return scene;
    };
    for (const char* name :
         {"UCX_Bush_01", "ubx_bush", "USP_a", "rig:UCP_a", "BushCollider", "Bush-colonly",
          "Bush-convcolonly", "Bush-navmesh", "Bush-noimp", "Col-1"}) {
        EXPECT_EQ(role_of(named(name)), Role::collider) << name;
        EXPECT_TRUE(is_left_out(named(name), 0, 0, {})) << name;
    }
    for (const char* name : {"Bush-col", "Bush-convcol", "Bush_with_collider", "Colorful"}) {
        EXPECT_EQ(role_of(named(name)), Role::foliage) << name;
        EXPECT_FALSE(is_left_out(named(name), 0, 0, {})) << name;
    }
}

TEST(Names, MarkBillboardsUnlessTheOptionIncludesThem) {
    for (const char* name : {"Oak_Billboard", "impostor", "IMPOSTER_01"}) {
        const Scene scene = with_material("bush", name);
        EXPECT_EQ(role_of(scene), Role::billboard) << name;
        EXPECT_THAT(survey_of(scene).doubts, ElementsAre(HasSubstr("--billboards")));
        EXPECT_EQ(role_of(scene, 0, {.billboards = true}), Role::foliage) << name;
    }
    EXPECT_EQ(role_of(with_material("bush", "BillboardLeaves")), Role::foliage);
}

TEST(Globs, MatchNodesMeshesAndMaterialsInAnyCase) {
    Scene scene = specimen("broadleaf").scene();
    scene.nodes[1].name = "Node";
    scene.meshes[1].name = "Ästhetik";
    scene.materials[1].name = "Surface.002";
    for (const char* glob : {"NODE", "äst*", "surface.00[1-3]"}) {
        const SurveyOptions options{.foliage = {glob}};
        EXPECT_THAT(parts_of(survey_of(scene, options).plants.at(0)), ElementsAre(1)) << glob;
        EXPECT_EQ(role_of(scene, 1, {.foliage = {"*"}, .exclude = {glob}}), Role::excluded) << glob;
        EXPECT_TRUE(is_left_out(scene, 1, 0, {.exclude = {glob}})) << glob;
    }
    EXPECT_THAT(survey_of(scene, {.foliage = {"leafs"}}).doubts,
                ElementsAre(HasSubstr("'leafs' matches no")));
}

TEST(Doubts, GiveTheFlagThatWrapsAMiss) {
    const Scene scene = with_material("solid_tree", "Bob's tree");
    EXPECT_THAT(survey_of(scene).doubts, ElementsAre(HasSubstr(R"(--foliage 'Bob'\''s tree')")));
    EXPECT_EQ(role_of(scene, 0, {.foliage = {"Bob's tree"}}), Role::foliage);
    EXPECT_THAT(survey_of(specimen("broadleaf").scene()).doubts, testing::IsEmpty());
}

TEST(Doubts, AreFewHoweverManyPartsRaiseThem) {
    Scene scene = empty_scene();
    for (int index = 0; index < 100; ++index) {
        add_part(scene, "Bush" + std::to_string(index), specimen("solid_tree").others[0],
                 moved(9 * index, 0, 0));
    }
    const Survey found = survey_of(scene);
    ASSERT_EQ(found.doubts.size(), 9);
    EXPECT_THAT(found.doubts.back(), HasSubstr("92 more"));
}

TEST(Transforms, ThatAreSingularAreAnErrorOnFoliageAlone) {
    Scene scene = with_material("broadleaf", "leaves");
    scene.parts[1].to_scene.scale(0.0);
    EXPECT_EQ(survey_of(scene).plants.size(), 1);
    scene.parts[0].to_scene.scale(Vec3d(1, 0, 1));
    EXPECT_THAT([&] { survey_of(scene); },
                testing::ThrowsMessage<Error>(HasSubstr("'Object.000' has a singular")));
}

} // namespace
} // namespace leafwrap::test
