#include "pipeline/baking.hpp"

namespace leafwrap::test {
namespace {

using State = FileResult::State;

const Flags no_twins = {{"backfaces", "keep"}};

/// The first `cards` of one crown, so that the levels share their vertices' places.
Mesh level(std::size_t cards, std::uint64_t seed = 1) {
    Mesh mesh = random_crown(seed);
    return {.positions = mesh.positions.slice(0, 4 * cards),
            .triangles = mesh.triangles.slice(0, 2 * cards),
            .normals = Channel<Vec3>(mesh.normals.values().slice(0, 4 * cards))};
}

Source sibling(int lod, Mesh mesh) {
    Source source{.name = fmt::format("oak_LOD{}.glb", lod), .lod = lod, .scene = random_tree(1)};
    source.scene.meshes[leaves] = std::move(mesh);
    return source;
}

Asset baked_siblings(Asset asset) {
    const BakeResult result = bake(asset, Operation::wrap, options_from(no_twins));
    for (std::size_t file = 0; file < asset.sources.size(); ++file) {
        asset.sources[file].scene = apply(asset.sources[file].scene, result.files[file].edits);
    }
    return asset;
}

std::vector<State> states(const Asset& asset) {
    std::vector<State> found;
    for (const FileResult& file : bake(asset, Operation::wrap, options_from(no_twins)).files) {
        found.push_back(file.state);
    }
    return found;
}

TEST(Lods, NodesInOneFileReadTheFieldOfLevelZero) {
    Scene scene = random_tree(1);
    scene.nodes[leaves].name = "leaves_LOD0";
    const std::size_t coarse = add_part(scene, "leaves_LOD1", level(60));
    const BakeResult result = bake_scene(scene, no_twins);
    ASSERT_EQ(result.plants.size(), 1);
    EXPECT_THAT(result.plants[0].lod_triangles, testing::ElementsAre(800, 120));
    EXPECT_LT(result.plants[0].lod_angle, 0.01F);

    const Array<Vec3> alone = scene_normals(baked(random_tree(1), no_twins), leaves);
    const Scene after = apply(scene, result.files[0].edits);
    EXPECT_LT(largest_angle(scene_normals(after, leaves), alone), 0.01F);
    EXPECT_LT(largest_angle(scene_normals(after, coarse), alone.slice(0, 240)), 0.01F);
}

TEST(Lods, SiblingFilesAgree) {
    const Asset after = baked_siblings({{sibling(0, level(400)), sibling(1, level(60))}});
    EXPECT_LT(largest_angle(scene_normals(after.sources[0].scene, leaves).slice(0, 240),
                            scene_normals(after.sources[1].scene, leaves)),
              0.01F);
    EXPECT_THAT(states(after), testing::Each(State::up_to_date));
}

TEST(Lods, ANewReferenceMakesEveryLevelStale) {
    Asset asset = baked_siblings({{sibling(0, level(400)), sibling(1, level(60))}});
    asset.sources[0] = sibling(0, level(400, 2));
    EXPECT_THAT(states(asset), testing::Each(State::baked));
}

TEST(Lods, ABakedLevelWithoutItsReferenceIsLeftAsItIs) {
    const Asset after = baked_siblings({{sibling(0, level(400)), sibling(1, level(60))}});
    EXPECT_THAT(states({{after.sources[1]}}), testing::ElementsAre(State::no_reference));
}

} // namespace
} // namespace leafwrap::test
