#include "leafwrap/formats/raw/raw.hpp"
#include "support/crowns.hpp"
#include "support/failure.hpp"
#include "support/program.hpp"
#include "support/shapes.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::HasSubstr;
using namespace std::string_literals;

const std::filesystem::path example = LEAFWRAP_SOURCE_DIR "/data/layout";
/// Where tree.veg keeps its vertices.
constexpr std::size_t first_vertex = 44;
constexpr std::size_t stride = 28;

std::unique_ptr<Document> open_raw(const std::string& bytes, const std::string& layout) {
    return read_raw(to_bytes(bytes), *parse_raw_layout(layout));
}

std::string write_raw(const Document& document, const Edits& edits) {
    return std::string(as_text(flatten(document.write(edits, {}).content)));
}

/// Gives each vertex of the first mesh this frame.
Edits turn(const Scene& scene, const Vec3& normal, const Vec4& tangent = {1, 0, 0, 1}) {
    MeshEdit edit = keep_mesh(scene, 0);
    edit.normals = Buffer<Vec3>(edit.kept_vertices, normal);
    edit.tangent_sets.writes = {{.values = Buffer<Vec4>(edit.kept_vertices, tangent)}};
    return {{edit}, "{}"};
}

/// One triangle: 36 bytes of positions, and then a stream for each other attribute.
std::string triangle_layout(const std::string& head, const std::string& attributes) {
    return fmt::format("extensions = 'bin'\n{}\n[vertices]\noffset = 0\ncount = 3\nstride = 12\n"
                       "position = {{ offset = 0, type = 'float32' }}\n{}",
                       head, attributes);
}

class RawExample : public testing::Test {
protected:
    std::string sample = read_text(example / "tree.veg");
    std::string layout = read_text(example / "veg.toml");

    std::string failure() const {
        return failure_of([&] { open_raw(sample, layout); });
    }
    void change_layout(std::string_view from, std::string_view to) {
        layout.replace(layout.find(from), from.size(), to);
    }
};

TEST(Raw, StoresEachTypeAsGraphicsApisReadIt) {
    struct Case {
        std::string type;
        std::string order;
        std::string before;
        std::string after;
    };
    // From +Z to (0.6, -0.8, 0). The top two bits of a packed word stay.
    const std::vector<Case> cases = {
        {"float32", "big", "\0\0\0\0\0\0\0\0\x3F\x80\0\0"s,
         "\x3F\x19\x99\x9A\xBF\x4C\xCC\xCD\0\0\0\0"s},
        {"float16", "little", "\0\0\0\0\0\x3C"s, "\xCD\x38\x66\xBA\0\0"s},
        {"snorm8", "little", "\0\0\x7F"s, "\x4C\x9A\0"s},
        {"snorm16", "big", "\0\0\0\0\x7F\xFF"s, "\x4C\xCC\x99\x9A\0\0"s},
        {"unorm8", "little", "\x80\x80\xFF", "\xCC\x19\x80"},
        {"unorm16", "little", "\0\x80\0\x80\xFF\xFF"s, "\xCC\xCC\x99\x19\0\x80"s},
        {"snorm10_10_10_2", "big", "\xDF\xF0\0\0"s, "\xC0\x09\x9D\x33"},
        {"unorm10_10_10_2", "little", "\0\x02\xF8\x7F"s, "\x32\x9B\x01\x60"}};
    const std::string positions(36, '\0');
    for (const Case& one : cases) {
        const std::string layout =
            triangle_layout(fmt::format("byte_order = '{}'", one.order),
                            fmt::format("normal = {{ offset = 36, stride = {}, type = '{}' }}",
                                        one.before.size(), one.type));
        const auto document = open_raw(fmt::format("{0}{1}{1}{1}", positions, one.before), layout);
        EXPECT_THAT(document->scene().meshes[0].normals.values()[2], IsNear(Vec3(0, 0, 1), 0.01F));
        EXPECT_EQ(write_raw(*document, turn(document->scene(), {0.6F, -0.8F, 0})),
                  fmt::format("{0}{1}{1}{1}", positions, one.after))
            << one.type;
    }
}

TEST(Raw, ABinormalGivesTheSignAndFollowsTheFrame) {
    const std::string layout =
        triangle_layout("", "normal = { offset = 36, stride = 9, type = 'snorm8' }\n"
                            "tangent = { offset = 39, stride = 9, type = 'snorm8' }\n"
                            "binormal = { offset = 42, stride = 9, type = 'snorm8' }");
    const std::string mirrored = "\0\0\x7F\x7F\0\0\0\x81\0"s;
    const auto document = open_raw(std::string(36, '\0') + mirrored + mirrored + mirrored, layout);
    EXPECT_EQ(document->scene().meshes[0].tangent_sets.at(0).values()[0], Vec4(1, 0, 0, -1));
    EXPECT_EQ(write_raw(*document, turn(document->scene(), up(), {1, 0, 0, -1})).substr(36, 9),
              "\0\x7F\0\x7F\0\0\0\0\x7F"s);
}

TEST_F(RawExample, HasTwoLodsInMetresWithYUp) {
    const Scene scene = open_raw(sample, layout)->scene();
    std::vector<std::string> parts;
    for (const Part& part : scene.parts) {
        const Node& node = scene.nodes[part.node];
        parts.push_back(fmt::format("{} {} {}", node.name, node.lod.value_or(Node::Lod()).level,
                                    scene.meshes[part.mesh].triangles.size()));
    }
    EXPECT_THAT(parts,
                testing::ElementsAre("bark 0 16", "bark 1 8", "leaves 0 240", "leaves 1 80"));
    EXPECT_THAT(scene.parts[0].to_scene * Vec3d(0, 0, 400), IsNear(Vec3d(0, 4, 0), 1e-9));
    EXPECT_GT(scene.parts[0].to_scene.linear().determinant(), 0);
    EXPECT_EQ(write_raw(*open_raw(sample, layout), {}), sample);
}

TEST_F(RawExample, ABakeOverwritesTheLeavesFramesAndNoOtherByte) {
    const Scratch scratch;
    const auto bake = [&](const std::filesystem::path& input, const std::string& output) {
        const Outcome outcome = run(scratch, {"bake", input.string(), "-o", output, "--layout",
                                              (example / "veg.toml").string()});
        EXPECT_EQ(outcome.status, 0) << outcome;
        return scratch.read(output);
    };
    const std::string baked = bake(example / "tree.veg", "once.veg");
    ASSERT_EQ(baked.size(), sample.size());
    for (std::size_t at = 0; at < sample.size(); ++at) {
        const std::size_t vertex = (at - first_vertex) / stride;
        const std::size_t byte = (at - first_vertex) % stride;
        const bool is_leaf = (vertex >= 32 && vertex < 512) || (vertex >= 528 && vertex < 688);
        const bool is_frame = (byte >= 12 && byte < 18) || (byte >= 20 && byte < 23);
        if (!is_leaf || !is_frame) {
            ASSERT_EQ(baked[at], sample[at]) << at;
        }
    }
    const Scene scene = open_raw(baked, layout)->scene();
    for (const Mesh& leaves : {scene.meshes[2], scene.meshes[3]}) {
        const Array<Vec3> normals = leaves.normals.values();
        const Array<Vec4> tangents = leaves.tangent_sets[0].values();
        float outward = 0;
        for (std::size_t i = 0; i < normals.size(); ++i) {
            outward += normals[i].dot((leaves.positions[i] - Vec3(0, 0, 450)).normalized());
            ASSERT_NEAR(normals[i].dot(tangents[i].head<3>()), 0, 0.02F);
        }
        EXPECT_GT(outward / static_cast<float>(normals.size()), 0.8F);
    }
    EXPECT_TRUE(bake("once.veg", "twice.veg") == baked);
}

TEST_F(RawExample, AnotherMagicVersionOrSizeIsRefused) {
    const std::string whole = sample;
    sample[0] = 'X';
    EXPECT_THAT(failure(), HasSubstr("magic bytes"));
    sample = whole;
    sample[4] = 3;
    EXPECT_THAT(failure(), HasSubstr("its version is 3, not 2"));
    sample = whole.substr(0, 1000);
    EXPECT_THAT(failure(), HasSubstr("it has 1000 bytes"));
}

TEST_F(RawExample, CountsAreCheckedAgainstTheFileBeforeMemoryIsTaken) {
    change_layout("file_size", "# file_size");
    const std::string whole = sample;
    for (const std::size_t count : {8, 12, 16, 24}) {
        sample = whole;
        sample.replace(count, 4, "\xFF\xFF\xFF\xFF");
        EXPECT_THAT(failure(), HasSubstr("does not match its layout")) << count;
    }
    sample = whole;
    layout += "[[range]]\nrepeat = 1000000\n";
    EXPECT_THAT(failure(), HasSubstr("more than 64 times"));
}

TEST_F(RawExample, ALayoutThatWouldOverwriteOtherDataIsRefused) {
    change_layout("offset = 12, type = \"snorm16\"", "offset = 10, type = \"snorm16\"");
    EXPECT_THAT(failure(), HasSubstr("its normals would overlap its positions"));
    change_layout("offset = 10, type = \"snorm16\"", "offset = 14, type = \"snorm16\"");
    EXPECT_THAT(failure(), HasSubstr("normals are not unit vectors"));
}

TEST_F(RawExample, AnIndexOutOfRangeIsRefused) {
    sample.back() = '\x7F';
    EXPECT_THAT(failure(), HasSubstr("out of range"));
}

TEST_F(RawExample, MutatedInputIsRefusedOrKeepsItsSize) {
    change_layout("file_size", "# file_size");
    const auto parsed = parse_raw_layout(layout);
    Random random(1);
    int written = 0;
    for (int round = 0; round < 400; ++round) {
        std::string bytes = sample;
        bytes[static_cast<std::size_t>(random.between(8, first_vertex + 2 * stride))] =
            static_cast<char>(static_cast<int>(random.between(0, 256)));
        failure_of([&] {
            const auto document = read_raw(to_bytes(bytes), *parsed);
            if (!document->scene().meshes.empty()) {
                EXPECT_EQ(write_raw(*document, turn(document->scene(), up())).size(), bytes.size());
                ++written;
            }
        });
    }
    EXPECT_GT(written, 50);
    EXPECT_LT(written, 400);
}

} // namespace
} // namespace leafwrap::test
