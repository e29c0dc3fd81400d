#include "support/program.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::HasSubstr;

// The address sanitizer reserves more than any cap allows, and so has a cap of its own.
#ifdef LEAFWRAP_SANITIZED
const std::string memory_cap = "export ASAN_OPTIONS=hard_rss_limit_mb=600";
#else
const std::string memory_cap = "ulimit -d 300000";
#endif

std::string repeated(const std::string& text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

class Limits : public testing::Test {
protected:
    /// The message of a bake that must fail within a few seconds and a little memory.
    std::string refusal(const std::string& name) {
        const Outcome outcome = run_script(
            scratch, memory_cap + R"(; ulimit -t 10; exec "$LEAFWRAP" bake "$1" -o out -j 2)",
            {name});
        EXPECT_EQ(outcome.status, 1) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr(name));
        EXPECT_FALSE(std::filesystem::exists(scratch / "out" / name));
        return outcome.err;
    }

    std::string refusal_of_gltf(const std::string& members) {
        scratch.write("big.gltf", R"({"asset":{"version":"2.0"},)" + members + "}");
        return refusal("big.gltf");
    }

    Scratch scratch;
};

TEST_F(Limits, FileSize) {
    scratch.write("big.obj", "v 0 0 0\n");
    std::filesystem::resize_file(scratch / "big.obj", 5ULL << 30);
    EXPECT_THAT(refusal("big.obj"), HasSubstr("bytes is past the limit"));
}

TEST_F(Limits, InflatedSize) {
    EXPECT_THAT(
        refusal_of_gltf(R"("accessors":[{"type":"VEC3","componentType":5126,"count":1000000000}])"),
        HasSubstr("inflated data is past the limit"));
}

TEST_F(Limits, Triangles) {
    std::filesystem::resize_file(scratch.write("big.bin", ""), 153'000'000);
    EXPECT_THAT(refusal_of_gltf(R"("scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
        "accessors":[{"bufferView":0,"type":"VEC3","componentType":5126,"count":3},
                     {"bufferView":0,"type":"SCALAR","componentType":5121,"count":153000000}],
        "bufferViews":[{"buffer":0,"byteLength":153000000}],
        "buffers":[{"uri":"big.bin","byteLength":153000000}])"),
                HasSubstr("triangles is past the limit"));
}

TEST_F(Limits, NestedJson) {
    EXPECT_THAT(refusal_of_gltf(R"("extras":)" + repeated("[", 100'000) + repeated("]", 100'000)),
                HasSubstr("nested JSON is past the limit"));
}

TEST_F(Limits, NestedNodes) {
    std::string nodes;
    for (int node = 1; node < 5000; ++node) {
        nodes += R"({"children":[)" + std::to_string(node) + "]},";
    }
    EXPECT_THAT(refusal_of_gltf(R"("scenes":[{"nodes":[0]}],"nodes":[)" + nodes + "{}]"),
                HasSubstr("nested nodes is past the limit"));
}

TEST_F(Limits, NestedFbxRecords) {
    scratch.write("deep.fbx", "; FBX 7.4.0 project file\n" + repeated("A: {\n", 100'000));
    EXPECT_THAT(refusal("deep.fbx"), HasSubstr("nesting is past the limit"));
}

} // namespace
} // namespace leafwrap::test
