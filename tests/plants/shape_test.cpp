#include "specimens.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::Each;
using testing::HasSubstr;

std::string evidence(const Survey& found) {
    std::string text;
    for (const PartSurvey& part : found.parts[0]) {
        for (const Finding& finding : part.findings) {
            text += finding.evidence + '\n';
        }
    }
    return text;
}

/// The same model as it is, in centimetres far from the origin, and mirrored.
std::vector<Scene> placements(const Scene& scene) {
    std::vector<Scene> all;
    for (const Transform& transform :
         {moved(0, 0, 0), moved(5e4, 300, -2e4, 0.7, 100),
          Transform(moved(0, 0, 0) * Eigen::Scaling(-1.0, 1.0, 1.0))}) {
        all.push_back(scene);
        for (Part& part : all.back().parts) {
            part.to_scene = transform;
        }
    }
    return all;
}

std::vector<std::string> kinds(const std::vector<Specimen>& specimens) {
    std::vector<std::string> names(specimens.size());
    std::transform(specimens.begin(), specimens.end(), names.begin(),
                   [](const Specimen& one) { return one.kind; });
    return names;
}

std::string kind_name(const testing::TestParamInfo<std::string>& info) { return info.param; }

class NamelessPlant : public testing::TestWithParam<std::string> {};
class NoPlant : public testing::TestWithParam<std::string> {};

TEST_P(NamelessPlant, HasItsFoliageFoundAndNothingElse) {
    const Specimen& plant = specimen(GetParam());
    for (const Scene& scene : placements(plant.scene())) {
        const Survey found = survey_of(scene);
        EXPECT_EQ(found.plants.size(), 1) << evidence(found);
        for (std::size_t part = 0; part < scene.parts.size(); ++part) {
            EXPECT_EQ(count_leaves(found.parts[0][part]),
                      part == 0 ? plant.foliage.triangles.size() : 0)
                << evidence(found);
        }
    }
}

TEST_P(NamelessPlant, IsPartedFromItsWoodWithinOneMaterial) {
    const Specimen& plant = specimen(GetParam());
    const Survey found = survey_of(merged(plant.scene()));
    const PartSurvey& part = found.parts[0][0];
    ASSERT_EQ(count_leaves(part), plant.foliage.triangles.size()) << evidence(found);
    EXPECT_THAT(part.leaves.slice(0, plant.foliage.triangles.size()),
                Each(testing::Ne(Leaf::none)));
    EXPECT_EQ(found.plants.size(), 1);
}

TEST_P(NoPlant, IsLeftAlone) {
    std::vector<Scene> scenes = placements(specimen(GetParam()).scene());
    scenes.push_back(merged(scenes[0]));
    for (const Scene& scene : scenes) {
        const Survey found = survey_of(scene);
        EXPECT_TRUE(found.plants.empty()) << evidence(found);
    }
}

INSTANTIATE_TEST_SUITE_P(Shape, NamelessPlant, testing::ValuesIn(kinds(plant_specimens())),
                         kind_name);
INSTANTIATE_TEST_SUITE_P(Shape, NoPlant, testing::ValuesIn(kinds(other_specimens())), kind_name);

TEST(Habit, FollowsTheShape) {
    const std::vector<std::tuple<std::string, Habit, bool>> cases = {
        {"broadleaf", Habit::tree, false}, {"crown_alone", Habit::tree, false},
        {"palm", Habit::tree, false},      {"conifer", Habit::conifer, false},
        {"bush", Habit::bush, false},      {"grass", Habit::grass, false},
        {"willow", Habit::tree, true},     {"lobes", Habit::tree, true},
        {"ivy", Habit::bush, true}};
    for (const auto& [kind, habit, sprawls] : cases) {
        const Survey found = survey_of(specimen(kind).scene());
        ASSERT_EQ(found.plants.size(), 1) << kind;
        EXPECT_EQ(found.plants[0].habit, habit) << kind;
        EXPECT_EQ(found.plants[0].sprawls, sprawls) << kind;
    }
}

TEST(Shape, FindingsAccountForEveryTriangle) {
    const Survey found = survey_of(merged(specimen("broadleaf").scene()));
    const std::vector<Finding>& findings = found.parts[0][0].findings;
    ASSERT_EQ(findings.size(), 2);
    EXPECT_EQ(findings[0].role, Role::foliage);
    EXPECT_EQ(findings[0].triangles, 800);
    EXPECT_THAT(findings[0].evidence, HasSubstr("400 open sheets"));
    EXPECT_EQ(findings[1].role, Role::wood);
    EXPECT_EQ(findings[1].triangles, specimen("broadleaf").others[0].triangles.size());
}

Array<Leaf> leaves_of(const Mesh& mesh) {
    Scene scene = empty_scene();
    add_part(scene, "leaves", mesh);
    return survey_of(scene).parts[0][0].leaves;
}

Mesh reversed(Mesh mesh) {
    Buffer<Triangle> triangles(mesh.triangles.begin(), mesh.triangles.end());
    for (Triangle& triangle : triangles) {
        std::swap(triangle[1], triangle[2]);
    }
    mesh.triangles = std::move(triangles);
    return mesh;
}

TEST(Backs, AreOpenPairedOrClosed) {
    const Mesh fronds = specimen("fern").foliage;
    const Mesh ball = Sculpt().ball(up(), Vec3::Ones()).mesh();
    const auto all = [](Leaf kind) {
        return testing::AllOf(testing::Not(testing::IsEmpty()), Each(kind));
    };
    EXPECT_THAT(leaves_of(fronds), all(Leaf::open));
    EXPECT_THAT(leaves_of(Sculpt().add(fronds).add(fronds).mesh()), all(Leaf::open));
    EXPECT_THAT(leaves_of(Sculpt().add(fronds).add(reversed(fronds)).mesh()), all(Leaf::paired));
    EXPECT_THAT(leaves_of(ball), all(Leaf::closed));
    EXPECT_THAT(leaves_of(reversed(ball)), all(Leaf::open));
    // The back of this quad is cut along the other diagonal.
    EXPECT_THAT(
        leaves_of(Sculpt().card(up(), Vec3::UnitX(), up()).card(up(), -Vec3::UnitX(), up()).mesh()),
        all(Leaf::paired));
}

TEST(Shape, MarksPaintedOnATrunkAreNoLeavesThoughTheFileKeepsThemApart) {
    const Mesh wood = specimen("broadleaf").others[0];
    std::array<Buffer<Triangle>, 2> halves;
    for (std::size_t index = 0; index < wood.triangles.size(); ++index) {
        halves.at(index / 2 % 3 == 0 ? 1 : 0).push_back(wood.triangles[index]);
    }
    Scene scene = empty_scene();
    add_part(scene, "White", {.positions = wood.positions, .triangles = std::move(halves[0])});
    add_part(scene, "Black", {.positions = wood.positions, .triangles = std::move(halves[1])});
    scene.nodes[0].name = "BirchTree";
    scene.parts[1].node = 0;
    const Survey found = survey_of(scene);
    EXPECT_TRUE(found.plants.empty()) << evidence(found);
}

TEST(Shape, ATwistedPolygonIsNeverParted) {
    // The second triangle folds back over the first, and a twin covers the first alone.
    Scene scene{.format = {.name = "FBX"}};
    add_part(scene, "leaves",
             {.positions = {{0, 0, 0},
                            {1, 0, 0},
                            {1, 1, 0},
                            {0.9F, 0.2F, 0.01F},
                            {0, 0, 0},
                            {1, 1, 0},
                            {1, 0, 0}},
              .triangles = {{0, 1, 2}, {0, 2, 3}, {4, 5, 6}}});
    EXPECT_THAT(survey_of(scene).parts[0][0].leaves,
                testing::ElementsAre(Leaf::open, Leaf::open, Leaf::paired));
}

TEST(Shape, DegenerateMeshesAreSurveyed) {
    EXPECT_TRUE(survey_of(empty_scene()).plants.empty());
    EXPECT_TRUE(leaves_of({}).empty());
    const Mesh one_point = Sculpt().cloud(up(), 0, 20000, 0).mesh();
    EXPECT_EQ(leaves_of(one_point).size(), 40000);
}

} // namespace
} // namespace leafwrap::test
