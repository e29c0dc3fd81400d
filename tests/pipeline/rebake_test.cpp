#include "leafwrap/pipeline/inspect.hpp"
#include "pipeline/baking.hpp"

namespace leafwrap::test {
namespace {

using State = FileResult::State;

const std::vector<Flags> reversible = {
    {},
    {{"proxy", "sphere"}, {"backfaces", "keep"}},
    {{"tangents", "always"}, {"up-bias", "0.3"}},
    {{"pack", "smooth"}, {"pack-uv", "3"}},
    {{"pack", "smooth"}, {"pack-into", "ba"}, {"pack-space", "object"}},
    {{"occlusion", "g"}, {"occlusion-rays", "4"}, {"color-set", "1"}}};

Scene outlined(const Scene& scene, const Flags& flags = {}) {
    return baked(scene, flags, Operation::outline);
}

TEST(Rebake, TheSameSettingsChangeNothing) {
    std::vector<Flags> all = reversible;
    all.insert(all.end(), {{{"strength", "0.5"}}, {{"pack", "original"}}, {{"pack", "wrapped"}}});
    for (const Flags& flags : all) {
        const FileResult again = bake_scene(baked(random_tree(1, 60), flags), flags).files[0];
        EXPECT_EQ(again.state, State::up_to_date) << testing::PrintToString(flags);
        EXPECT_TRUE(again.edits.empty());
    }
}

TEST(Rebake, OtherSettingsGiveWhatTheOriginalWouldHaveGiven) {
    const Scene original = random_tree(2, 60);
    std::vector<Scene> results;
    results.reserve(reversible.size());
    for (const Flags& flags : reversible) {
        results.push_back(baked(original, flags));
    }
    for (std::size_t first = 0; first < results.size(); ++first) {
        for (std::size_t second = 0; second < results.size(); ++second) {
            EXPECT_EQ(content_digest(baked(results[first], reversible[second])),
                      content_digest(results[second]))
                << first << " then " << second;
        }
    }
}

TEST(Rebake, VerticesThatWereSplitForTangentsAreJoinedAgain) {
    Scene original = random_tree(2, 60);
    Mesh& mesh = original.meshes[leaves];
    Buffer<Vec2> mirrored;
    for (const Vec2& uv : mesh.uv_sets[0].values()) {
        mirrored.emplace_back(uv.maxCoeff(), uv.minCoeff());
    }
    mesh.uv_sets = {Channel<Vec2>(std::move(mirrored))};

    const Flags tangents = {{"tangents", "always"}};
    EXPECT_EQ(bake_scene(original, tangents).files[0].vertices_split, 120);
    const Scene split = baked(original, tangents);
    EXPECT_EQ(content_digest(baked(split)), content_digest(baked(original)));
    const Flags packed = {{"pack", "smooth"}};
    EXPECT_EQ(content_digest(baked(split, packed)), content_digest(baked(original, packed)));
}

TEST(Rebake, WhatNeedsTheOriginalNormalsIsRefused) {
    const Scene once = baked(random_tree(3, 60));
    for (const Flags& flags : std::vector<Flags>{{{"strength", "0.5"}},
                                                 {{"max-angle", "40"}},
                                                 {{"pack", "original"}},
                                                 {{"pack", "wrapped"}},
                                                 {{"foliage", "bark"}}}) {
        EXPECT_THAT([&] { baked(once, flags); }, is_refused_for("bake from the original"))
            << flags[0].first;
    }
}

TEST(Rebake, APartialBakeCanBecomeAFullOne) {
    const Scene original = random_tree(3, 60);
    EXPECT_EQ(content_digest(baked(baked(original, {{"strength", "0.5"}}))),
              content_digest(baked(original)));
}

TEST(Rebake, AStampWhoseNormalsWereExportedAgainIsStale) {
    const Scene original = random_tree(4, 60);
    Scene exported = original;
    exported.stamp = baked(original).stamp;
    EXPECT_EQ(content_digest(baked(exported)), content_digest(baked(original)));
}

/// Stored files hold these digests, so none of them may change its method.
TEST(Rebake, TheStampOfAKnownBakeStaysTheSame) {
    Scene scene = random_tree(1, 1);
    scene.meshes[leaves] = {.positions = {Vec3(0, 4, 0), Vec3(1, 4, 0), Vec3(0, 5, 0)},
                            .triangles = {{0, 1, 2}},
                            .uv_sets = {Channel<Vec2>(Array{Vec2(0, 0), Vec2(1, 0), Vec2(0, 1)})}};
    const Flags flags = {{"foliage", "leaves"}, {"up-bias", "1"}, {"pack", "smooth"}};
    EXPECT_EQ(
        baked(scene, flags).stamp,
        R"({"meshes":[{"normals":"7ebb23bf33d0b7a1","part":1,"single_sided":1,"tangents":)"
        R"("dd8f4310e28699f1","twins":"84df2962f9214973","uv_sets":1,"vertices":3,"wrap":)"
        R"({"adds_tangents":true,"channels":[{"content":"smooth","digest":"eeb27c60dfcc9cfc",)"
        R"("set":2}]},"wrapped":"4b8543e5dcff8ccb"}],"version":1,"wrap":{"baked":)"
        R"("65b9d5b09ed1ae68","method":1,"reference":"457545aea585a3d1","settings":)"
        R"("da0ead4ca6b7ffcc","weld_distance":9.999999747378752e-06}})");
}

TEST(Rebake, WrapAndOutlineShareAFileInEitherOrder) {
    const Scene original = random_tree(5, 60);
    const Scene both = outlined(baked(original));
    EXPECT_EQ(content_digest(both), content_digest(baked(outlined(original))));
    EXPECT_EQ(bake_scene(both).files[0].state, State::up_to_date);
    EXPECT_EQ(bake_scene(both, {}, Operation::outline).files[0].state, State::up_to_date);

    const Flags sphere = {{"proxy", "sphere"}};
    EXPECT_EQ(content_digest(baked(both, sphere)),
              content_digest(outlined(baked(original, sphere))));
}

TEST(Rebake, OtherDataIsNeverReplacedUnasked) {
    Scene tree = random_tree(6, 60);
    Mesh& mesh = tree.meshes[leaves];
    mesh.uv_sets.resize(3, mesh.uv_sets[0]);
    mesh.color_sets = {Channel<Vec4>(Buffer<Vec4>(mesh.positions.size(), Vec4(0.5F, 1, 1, 1)))};
    EXPECT_THAT([&] { outlined(tree); }, is_refused_for("--pack-uv (3, 4, 5, 6, 7)"));
    EXPECT_THAT([&] { baked(tree, {{"occlusion", "rgb"}}); }, is_refused_for("--overwrite color"));

    const Scene replaced = outlined(tree, {{"overwrite", "uv"}});
    EXPECT_NE(replaced.meshes[leaves].uv_sets[2].values()[0], mesh.uv_sets[2].values()[0]);
    const Flags elsewhere = {{"pack-uv", "4"}};
    EXPECT_THAT([&] { outlined(replaced, elsewhere); }, is_refused_for("bake from the original"));
}

TEST(Rebake, AnArtistsNormalsAreNotLostInPlaceUnasked) {
    Scene tree = random_tree(7, 60);
    tree.meshes[leaves].normals = Channel<Vec3>(Buffer<Vec3>(240, up()));
    const auto in_place = [&](const Flags& flags) {
        Options options = options_from(flags);
        options.in_place = true;
        return bake({{{.scene = tree}}}, Operation::wrap, options).files[0].state;
    };
    EXPECT_THAT([&] { in_place({}); }, is_refused_for("--overwrite normals"));
    EXPECT_EQ(in_place({{"overwrite", "normals"}}), State::baked);
    tree = baked(tree);
    EXPECT_EQ(in_place({{"proxy", "sphere"}}), State::baked);
}

TEST(Rebake, InspectTellsWhatWasBaked) {
    const auto inspected = [](const Scene& scene) {
        return inspect({{{.scene = scene}}}, {}).parts[0][leaves];
    };
    const Scene tree = random_tree(8, 60);
    EXPECT_EQ(inspected(tree).normals, NormalState::plain);
    const PartInspection after = inspected(baked(tree, {{"pack", "smooth"}}));
    EXPECT_EQ(after.normals, NormalState::baked);
    std::vector<std::string> uses;
    uses.reserve(after.channels.size());
    for (const ChannelUse& use : after.channels) {
        uses.push_back(use.channel + ' ' + use.holds);
    }
    EXPECT_THAT(
        uses, testing::ElementsAre("tangent0 generated", "uv0 data", "uv1 padding", "uv2 smooth"));
}

} // namespace
} // namespace leafwrap::test
