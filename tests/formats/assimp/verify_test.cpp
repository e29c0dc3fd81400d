#include "formats/assimp/models.hpp"
#include "leafwrap/formats/gltf/gltf.hpp"
#include "support/shapes.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::HasSubstr;
using enum Verification::Outcome;

class Verify : public testing::Test {
protected:
    Scratch scratch;
    Scene tree = placed_tree();

    void SetUp() override { scratch.write("tree.glb", as_text(create_glb(tree))); }

    Verification verify(const std::string& name, const Scene& baked) const {
        return verify_with_assimp({scratch / name, scratch.path()}, baked);
    }
};

TEST_F(Verify, FindsOneNormalThatIsThreeDegreesOff) {
    for (const std::string name : {"a.glb", "a.fbx", "a.obj", "a.ply"}) {
        const auto document = convert(scratch, "tree.glb", name.substr(1));
        save(scratch, name, *document);
        Scene baked = document->scene();
        EXPECT_EQ(verify(name, baked).outcome, agrees) << name;

        const Array<Vec3> stored = baked.meshes[0].normals.values();
        Buffer<Vec3> normals(stored.begin(), stored.end());
        normals[5] = Eigen::AngleAxisf(radians(3), normals[5].unitOrthogonal()) * normals[5];
        baked.meshes[0].normals = Channel<Vec3>(std::move(normals));
        const Verification verdict = verify(name, baked);
        EXPECT_EQ(verdict.outcome, differs) << name;
        EXPECT_THAT(verdict.message, HasSubstr("at 1 of"));
    }
}

TEST_F(Verify, SaysWhatAssimpDoesNotLoad) {
    add_part(tree, "unseen", random_crown(7, 2));
    const Verification verdict = verify("tree.glb", tree);
    EXPECT_EQ(verdict.outcome, unreadable);
    EXPECT_THAT(verdict.message, HasSubstr("does not load 8 of"));
}

TEST_F(Verify, SaysWhereAssimpCannotReadTheVariant) {
    scratch.write("packed.gltf", R"({"extensionsUsed":["KHR_mesh_quantization"]})");
    EXPECT_THAT(verify("packed.gltf", tree).message, HasSubstr("cannot read quantized"));
    scratch.write("other.fbx", "Nothing that Assimp knows.");
    for (const char* name : {"packed.gltf", "other.fbx", "dump.assxml"}) {
        const Verification verdict = verify(name, tree);
        EXPECT_EQ(verdict.outcome, unreadable);
        EXPECT_THAT(verdict.message, testing::StartsWith("not verified: "));
    }
}

} // namespace
} // namespace leafwrap::test
