#include "../../../src/formats/assimp/protocol.hpp"
#include "formats/assimp/models.hpp"
#include "support/failure.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace leafwrap::test {
namespace {

using testing::HasSubstr;

std::string ply_header(std::string_view vertices) {
    return fmt::format("ply\nformat ascii 1.0\nelement vertex {}\nproperty float x\n"
                       "property float y\nproperty float z\nelement face 2\n"
                       "property list uchar int vertex_indices\nend_header\n",
                       vertices);
}

/// One triangle on two nodes, of which the second is in no scene.
std::string gltf_with(std::string_view top_members, std::string_view node_members) {
    return fmt::format(R"({{"asset":{{"version":"2.0"}},{}"scene":0,"scenes":[{{"nodes":[0]}}],
"nodes":[{{{}"mesh":0}},{{"mesh":0}}],"meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}}}}]}}],
"accessors":[{{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],
"max":[1,1,0]}}],"bufferViews":[{{"buffer":0,"byteLength":36}}],"buffers":[{{"byteLength":36,
"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}}]}})",
                       top_members, node_members);
}

class AssimpGuards : public testing::Test {
protected:
    Scratch scratch;

    std::string failure(const std::string& name, const std::string& content) const {
        scratch.write(name, content);
        return failure_of([&] { convert(scratch, name, ".fbx"); });
    }
};

TEST_F(AssimpGuards, ACrashAHangOrNonsenseBecomesAnError) {
    const auto failure_after = [](const platform::ChildResult& child) {
        return failure_of([&] { assimp::read_reply(child); });
    };
    EXPECT_THAT(failure_after({.signal = SIGABRT}), HasSubstr("Assimp crashed"));
    EXPECT_THAT(failure_after({.exit_code = 1}), HasSubstr("Assimp crashed"));
    EXPECT_THAT(failure_after({.signal = SIGALRM}), HasSubstr("did not finish in time"));
    EXPECT_THAT(failure_after({}), HasSubstr("damaged answer"));
    EXPECT_THAT(failure_after({.output = to_bytes("some printed text")}),
                HasSubstr("damaged answer"));
    EXPECT_THAT(
        failure_after({.exit_code = assimp::failed_status, .errors = "x\nfailed \x1B[2J\n"}),
        HasSubstr("Assimp failed ?[2J;"));
}

TEST_F(AssimpGuards, WhatAnImporterPrintsDoesNotSpoilTheReply) {
    Rope output = assimp::encode({.file = to_bytes("model")});
    output.insert(output.begin(), to_bytes("warning\n"));
    EXPECT_EQ(as_text(assimp::read_reply({.output = flatten(output)}).file), "model");
}

TEST_F(AssimpGuards, DamagedFilesFail) {
    const std::string vertices = "0 0 0\n1 0 0\n0 1 0\n";
    EXPECT_EQ(failure("whole.ply", ply_header("3") + vertices + "3 0 1 2\n3 0 2 1\n"), "no error");
    EXPECT_THAT(failure("index.ply", ply_header("3") + vertices + "3 0 1 2\n3 0 1 9\n"),
                HasSubstr("Assimp"));
    EXPECT_THAT(failure("cut.ply", ply_header("3") + vertices + "3 0 1 2\n"),
                HasSubstr("cut short"));
    EXPECT_THAT(failure("huge.ply", ply_header("2000000000") + vertices), HasSubstr("cut short"));
    EXPECT_THAT(failure("cut.dae", collada_card("a.png").substr(0, 900)), HasSubstr("Assimp"));
    EXPECT_THAT(failure("text.3ds", "This is no model, whatever its name says."),
                HasSubstr("Assimp"));
}

TEST_F(AssimpGuards, ALodThatAssimpWouldLoseFailsTheConversion) {
    EXPECT_THAT(failure("lod.gltf", gltf_with(R"("extensionsUsed":["MSFT_lod"],)",
                                              R"("extensions":{"MSFT_lod":{"ids":[1]}},)")),
                HasSubstr("Assimp"));
}

TEST_F(AssimpGuards, QuantizedGltfIsDecodedFirst) {
    scratch.write("small data.bin", std::string("\0\0\0\0\x09\0\0\0\0\x07\0\0", 12));
    scratch.write("a.gltf", R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],
"extensionsUsed":["KHR_mesh_quantization"],"extensionsRequired":["KHR_mesh_quantization"],
"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"accessors":[{"bufferView":0,"componentType":5121,"count":3,"type":"VEC3","min":[0,0,0],
"max":[9,7,0]}],"bufferViews":[{"buffer":0,"byteLength":12,"byteStride":4}],
"buffers":[{"byteLength":12,"uri":"small%20data.bin"}]})");
    EXPECT_THAT(convert(scratch, "a.gltf", ".obj")->scene().meshes.at(0).positions,
                testing::ElementsAre(Vec3(0, 0, 0), Vec3(9, 0, 0), Vec3(0, 7, 0)));
}

TEST_F(AssimpGuards, OpensNothingOutsideTheRootOrHiddenInIt) {
    const auto is_read = [&](const std::string& library) {
        scratch.write("root/model/a.obj", fmt::format("mtllib {}\nusemtl leaf\nv 0 0 0\nv 1 0 0\n"
                                                      "v 0 1 0\nf 1 2 3\n",
                                                      library));
        const ModelFile input{scratch / "root/model/a.obj", scratch / "root"};
        return !read_with_assimp({input, ".glb", "a"})->references().empty();
    };
    for (const char* name : {"root/b.mtl", "b.mtl", "root-2/b.mtl", "root/.git/b.mtl"}) {
        scratch.write(name, "newmtl leaf\nmap_Kd leaf.png\n");
    }
    std::filesystem::create_symlink(scratch / "b.mtl", scratch / "root/link.mtl");
    EXPECT_TRUE(is_read("../b.mtl"));
    EXPECT_FALSE(is_read("../../b.mtl"));
    EXPECT_FALSE(is_read("../../root-2/b.mtl"));
    EXPECT_FALSE(is_read("../.git/b.mtl"));
    EXPECT_FALSE(is_read("../link.mtl"));
    EXPECT_FALSE(is_read((scratch / "b.mtl").string()));
}

} // namespace
} // namespace leafwrap::test
