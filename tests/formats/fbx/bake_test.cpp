#include "leafwrap/formats/open.hpp"
#include "samples.hpp"
#include "support/program.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test::fbx {
namespace {

using Words = std::vector<std::string>;

/// Runs a verb with its options on a file's content.
std::string baked(const std::string& file, Words command) {
    const Scratch scratch;
    scratch.write("in.fbx", file);
    command.insert(command.end(), {"in.fbx", "-o", "out.fbx"});
    const Outcome outcome = run(scratch, command);
    EXPECT_EQ(outcome.status, 0) << outcome;
    return scratch.read("out.fbx");
}

struct Corner {
    Vec3 position;
    Vec3 normal;
};

/// The baked corners of a corpus file's leaves, in the scene's space.
std::vector<Corner> baked_leaves(const std::filesystem::path& path) {
    const Scratch scratch;
    const Outcome outcome =
        run(scratch, {"bake", path.string(), "-o", "out", "--backfaces", "keep"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    const auto read = [&](const std::string& name) {
        return to_bytes(scratch.read("out/" + name));
    };
    const auto document =
        open_document(read(path.filename().string()), path.extension().string(), read);
    const Scene& scene = document->scene();
    std::vector<Corner> corners;
    for (const Part& part : scene.parts) {
        const Mesh& mesh = scene.meshes[part.mesh];
        const Array<Vec3> normals = mesh.normals.values();
        const Eigen::Affine3f place(part.to_scene.matrix().cast<float>());
        for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
            if (scene.materials[part.materials[mesh.slot(i)]].name.starts_with("Leaves")) {
                for (const std::uint32_t vertex : mesh.triangles[i]) {
                    corners.push_back({place * mesh.positions[vertex],
                                       place.linear().inverse().transpose() * normals[vertex]});
                }
            }
        }
    }
    return corners;
}

TEST(FbxBake, ABakedFileGivesWhatTheOriginalGives) {
    const std::vector<Words> settings = {
        {"bake"},
        {"bake", "--backfaces", "duplicate", "--pack", "smooth", "--proxy", "sphere"},
        {"bake", "--backfaces", "duplicate", "--occlusion", "a", "--tangents", "always"}};
    for (const Style& style : {deflated, ascii}) {
        const std::string original = crown(60).text(style);
        std::vector<std::string> results(settings.size());
        std::ranges::transform(settings, results.begin(),
                               [&](const Words& command) { return baked(original, command); });
        for (std::size_t first = 0; first < settings.size(); ++first) {
            for (std::size_t second = 0; second < settings.size(); ++second) {
                EXPECT_TRUE(baked(results[first], settings[second]) == results[second])
                    << first << " then " << second;
            }
        }
    }
}

TEST(FbxBake, WrapAndOutlineShareAFileInEitherOrder) {
    const std::string original = crown(60).text(deflated);
    const Words wrap = {"bake", "--backfaces", "duplicate"};
    const std::string both = baked(baked(original, wrap), {"outline"});
    EXPECT_EQ(read_text(both)->scene().meshes.at(0).uv_sets.size(), 3);
    EXPECT_TRUE(both == baked(baked(original, {"outline"}), wrap));
}

TEST(FbxBake, ATreeGetsTheSameNormalsAsGltfFbxAndObj) {
    const std::filesystem::path kit = corpus_folder() / "quaternius-megakit";
    if (!std::filesystem::exists(kit)) {
        GTEST_SKIP() << "there is no corpus beside the checkout";
    }
    const std::vector<Corner> expected = baked_leaves(kit / "glTF/CommonTree_1.gltf");
    ASSERT_FALSE(expected.empty());
    for (const char* name : {"FBX/CommonTree_1.fbx", "OBJ/CommonTree_1.obj"}) {
        const std::vector<Corner> found = baked_leaves(kit / name);
        ASSERT_EQ(found.size(), expected.size());
        float largest = 0;
        for (std::size_t i = 0; i < found.size(); i += 5) {
            const Corner nearest = std::ranges::min(expected, {}, [&](const Corner& corner) {
                return (corner.position - found[i].position).squaredNorm();
            });
            ASSERT_LT((nearest.position - found[i].position).norm(), 1e-3F) << name;
            largest = std::max(largest, degrees(angle_between(nearest.normal, found[i].normal)));
        }
        EXPECT_LT(largest, 1) << name;
    }
}

} // namespace
} // namespace leafwrap::test::fbx
