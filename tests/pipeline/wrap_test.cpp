#include "leafwrap/stages/tangents.hpp"
#include "pipeline/baking.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace leafwrap::test {
namespace {

using testing::Each;

/// `triangle` and `vertex` jump, so with them rounding can change a leaf's side.
const std::vector<Flags> smooth_fields = {
    {{"proxy", "shell"}},  {{"proxy", "ellipsoid"}}, {{"proxy", "sphere"}}, {{"proxy", "dome"}},
    {{"proxy", "volume"}}, {{"hemisphere", "0.5"}},  {{"noise", "0.03"}},   {{"preset", "conifer"}},
    {{"preset", "bush"}},  {{"preset", "grass"}}};

Flags with(Flags flags, const Flags& more) {
    flags.insert(flags.end(), more.begin(), more.end());
    return flags;
}

const Flags named_leaves = {{"foliage", "leaves*"}, {"backfaces", "keep"}};

Mesh moved(Mesh mesh, const Transform& transform) {
    Buffer<Vec3> positions;
    for (const Vec3& position : mesh.positions) {
        positions.emplace_back((transform * position.cast<double>()).cast<float>());
    }
    mesh.positions = std::move(positions);
    return mesh;
}

TEST(Wrap, TurnsLeavesOutwardAndLeavesWoodAlone) {
    for (int seed = 0; seed < 4; ++seed) {
        const Scene tree = random_tree(seed);
        const BakeResult result = bake_scene(tree, {{"preset", "tree"}});
        ASSERT_EQ(result.files[0].edits.meshes.size(), 1);
        const MeshEdit& edit = result.files[0].edits.meshes[0];
        EXPECT_EQ(edit.mesh, leaves);
        EXPECT_THAT(edit.normals, Each(IsUnit()));
        std::size_t outward = 0;
        for (std::size_t i = 0; i < edit.normals.size(); ++i) {
            outward += edit.normals[i].dot(tree.meshes[leaves].positions[i] - 5 * up()) > 0 ? 1 : 0;
        }
        EXPECT_GT(outward, edit.normals.size() * 95 / 100);
    }
}

TEST(Wrap, NoSmoothFieldDependsOnUnitsOrPosition) {
    const Scene tree = random_tree(1, 200);
    Scene other = tree;
    other.meshes[leaves] = moved(
        tree.meshes[leaves], Transform(Eigen::Translation3d(3000, -70, 5) * Eigen::Scaling(100.0)));
    other.parts[leaves].to_scene = Eigen::Translation3d(1e7, 0, -1e7) * Eigen::Scaling(1e-4);
    for (const Flags& field : smooth_fields) {
        const Flags flags = with(with(named_leaves, {{"preset", "tree"}}), field);
        EXPECT_LT(largest_angle(scene_normals(baked(tree, flags), leaves),
                                scene_normals(baked(other, flags), leaves)),
                  0.5F)
            << field[0].first << ' ' << field[0].second;
    }
}

TEST(Wrap, StretchedAndMirroredPlacementsGiveTheSameLight) {
    const Scene tree = random_tree(2);
    const Flags flags = with(named_leaves, {{"preset", "tree"}, {"up-bias", "0.3"}});
    for (const double mirror : {1.0, -1.0}) {
        const Transform placed(Eigen::AngleAxisd(1, Vec3d(1, 2, 3).normalized()) *
                               Eigen::Scaling(3 * mirror, 0.5, 1.0));
        Scene other = tree;
        other.meshes[leaves] = moved(tree.meshes[leaves], placed.inverse());
        other.parts[leaves].to_scene = placed;
        EXPECT_LT(largest_angle(scene_normals(baked(tree, flags), leaves),
                                scene_normals(baked(other, flags), leaves)),
                  0.5F);
    }
}

TEST(Wrap, UpCanBeAnotherAxis) {
    const Scene scene = baked(random_tree(1), with(named_leaves, {{"up", "z"}, {"up-bias", "1"}}));
    EXPECT_THAT(scene_normals(scene, leaves), Each(IsNear(Vec3::UnitZ().eval(), 1e-6F)));
}

TEST(Wrap, DegenerateCrownsGetUnitNormals) {
    const Vec3 at(1, 2, 3);
    const std::vector<Mesh> crowns = {
        {.positions = {at, Vec3(2, 2, 3), Vec3(1, 3, 3)}, .triangles = {{0, 1, 2}}},
        {.positions = {at, at, at}, .triangles = {{0, 1, 2}, {0, 0, 0}}},
        moved(random_crown(1, 30), Transform(Eigen::Scaling(1.0, 0.0, 1.0))),
        moved(random_crown(1, 30), Transform(Eigen::Scaling(0.0, 1.0, 0.0))),
        moved(random_crown(1, 30), Transform(Eigen::Scaling(1e-30))),
        moved(random_crown(1, 30), Transform(Eigen::Scaling(1e30)))};
    std::vector<Flags> fields = smooth_fields;
    fields.insert(fields.end(), {{{"transfer", "triangle"}}, {{"transfer", "vertex"}}});
    for (const Mesh& crown : crowns) {
        Scene scene = random_tree(1, 1);
        scene.meshes[leaves] = crown;
        for (const Flags& field : fields) {
            const BakeResult result = bake_scene(scene, with(named_leaves, field));
            ASSERT_EQ(result.files[0].edits.meshes.size(), 1);
            EXPECT_THAT(result.files[0].edits.meshes[0].normals, Each(IsUnit())) << field[0].second;
        }
    }
}

TEST(Wrap, StrengthAngleAndMaskLimitTheTurn) {
    Scene tree = random_tree(3);
    const Array<Vec3> before = scene_normals(tree, leaves);
    const auto turn = [&](const Flags& flags) {
        return largest_angle(before, scene_normals(baked(tree, with(named_leaves, flags)), leaves));
    };
    const float full = turn({});
    EXPECT_NEAR(turn({{"strength", "0.25"}}), full / 4, 0.01F);
    EXPECT_NEAR(turn({{"max-angle", "30"}}), 30, 0.01F);
    EXPECT_EQ(turn({{"strength", "0"}}), 0);
    EXPECT_THAT([&] { turn({{"mask", "g"}}); }, is_refused_for("no colour set 0"));
    tree.meshes[leaves].color_sets = {
        Channel<Vec4>(Buffer<Vec4>(before.size(), Vec4(1, 0.5F, 1, 1)))};
    EXPECT_NEAR(turn({{"mask", "g"}}), full / 2, 0.01F);
}

TEST(Wrap, TangentsStayPerpendicularAndKeepTheirSign) {
    for (const bool follows_uvs : {true, false}) {
        Scene tree = random_tree(4);
        Mesh& mesh = tree.meshes[leaves];
        const Array<Vec3> normals = mesh.normals.values();
        Buffer<Vec4> tangents(normals.size());
        for (std::size_t i = 0; i < tangents.size(); ++i) {
            const Vec3 along_u =
                (mesh.positions[i / 4 * 4 + 1] - mesh.positions[i / 4 * 4]).normalized();
            tangents[i] << (follows_uvs ? along_u : normals[i].cross(along_u)),
                i / 4 % 2 == 0 ? 1 : -1;
        }
        mesh.tangent_sets = {Channel<Vec4>(Buffer<Vec4>(tangents))};

        const Mesh after = baked(tree, named_leaves).meshes[leaves];
        const Array<Vec3> wrapped = after.normals.values();
        const Array<Vec4> rebuilt = after.tangent_sets.at(0).values();
        for (std::size_t i = 0; i < rebuilt.size(); ++i) {
            const Vec4 expected = rebuild_tangent(tangents[i], normals[i], wrapped[i]);
            ASSERT_THAT(rebuilt[i], IsNear(expected, 1e-3F));
            ASSERT_NEAR(rebuilt[i].head<3>().dot(wrapped[i]), 0, 1e-4F);
            ASSERT_EQ(rebuilt[i].w(), tangents[i].w());
        }
    }
}

TEST(Wrap, TwinsAreAddedWhereARendererWouldFlip) {
    Scene tree = random_tree(1, 100);
    const auto added = [&](const char* backfaces) {
        return bake_scene(tree, {{"backfaces", backfaces}}).files[0].triangles_added;
    };
    EXPECT_EQ(added("auto"), 200);
    EXPECT_EQ(added("keep"), 0);
    tree.materials[leaves].double_sided = false;
    EXPECT_EQ(added("auto"), 0);
    EXPECT_EQ(added("duplicate"), 200);

    tree.format.states_sidedness = false;
    EXPECT_THAT(bake_scene(tree).notes,
                testing::Contains(testing::HasSubstr("--backfaces duplicate")));
}

TEST(Wrap, SurprisesAreNoted) {
    const auto notes = [](const Flags& flags) {
        return bake_scene(random_tree(1, 60), flags).notes;
    };
    const auto says = [](const char* text) {
        return testing::ElementsAre(testing::HasSubstr(text));
    };
    EXPECT_THAT(notes({}), testing::IsEmpty());
    EXPECT_THAT(notes({{"pack-uv", "3"}}), says("Nothing was packed"));
    EXPECT_THAT(notes({{"occlusion", "a"}, {"occlusion-rays", "4"}}), says("--color-set 1"));
    EXPECT_THAT(notes({{"tangents", "always"}}), says("Tangents were added to 1 mesh"));
}

TEST(Wrap, AnOwnProxyGivesItsNormalsAndMustLieAroundTheCrown) {
    const Scene tree = random_tree(5);
    const Flags flags = with(named_leaves, {{"preset", "tree"}});
    const Surface exported = bake_scene(tree, flags).plants.at(0).proxy.surface;
    Asset asset{{{.scene = tree}}, Scene{}};
    add_part(*asset.own_proxy, "proxy",
             {.positions = Buffer<Vec3>(exported.positions.begin(), exported.positions.end()),
              .triangles = Buffer<Triangle>(exported.triangles.begin(), exported.triangles.end())});
    const auto bake_own = [&] {
        return bake(asset, Operation::wrap, options_from(with(flags, {{"proxy", "own.glb"}})));
    };
    EXPECT_LT(largest_angle(bake_own().files[0].edits.meshes.at(0).normals,
                            baked(tree, flags).meshes[leaves].normals.values()),
              2);
    asset.own_proxy->parts[0].to_scene = Eigen::Scaling(100.0);
    EXPECT_THAT(bake_own, is_refused_for("does not lie around the crown"));
}

TEST(Wrap, TheResultIsTheSameOnAnyNumberOfThreads) {
    const Scene tree = random_tree(6, 21'000);
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 4);
    const auto on_threads = [&](int threads) {
        return tbb::task_arena(threads).execute([&] {
            return content_digest(baked(tree, {{"pack", "smooth"}}));
        });
    };
    EXPECT_EQ(on_threads(1), on_threads(4));
}

} // namespace
} // namespace leafwrap::test
