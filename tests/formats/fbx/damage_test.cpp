#include "samples.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test::fbx {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

std::string failure_with(const std::string& name, const Value& value) {
    Builder file = laden_mesh();
    file[1][name].values = {value};
    return failure_of(file.text());
}

TEST(FbxDamage, EveryCutIsRefused) {
    for (const Style& style : {binary32, deflated, ascii}) {
        const std::string file = laden_mesh().text(style);
        const bool is_text = style.syntax == Style::Syntax::ascii;
        const std::size_t footer_at = file.find("\xFA\xFA\xFA");
        for (std::size_t size = is_text ? 60 : 1; size + 1 < file.size(); size += 7) {
            if (size != footer_at) {
                EXPECT_THAT(failure_of(file.substr(0, size)), HasSubstr("cut short")) << size;
            }
        }
    }
}

TEST(FbxDamage, AMutatedFileIsRefusedOrWrittenAgain) {
    Random random(1);
    for (const Style& style : all_styles) {
        const std::string file = laden_mesh().text(style);
        int survivors = 0;
        for (int round = 0; round < 400; ++round) {
            std::string mutant = file;
            for (int change = 0; change < 2; ++change) {
                mutant[static_cast<std::size_t>(random.between(0, file.size() - 1))] =
                    "\0\1\x7F\xFF-9{}\","[static_cast<int>(random.between(0, 9.99F))];
            }
            try {
                const auto document = read_text(mutant);
                std::vector<MeshEdit> edits;
                for (std::size_t mesh = 0; mesh < document->scene().meshes.size(); ++mesh) {
                    MeshEdit& edit = edits.emplace_back(keep_mesh(document->scene(), mesh));
                    edit.normals = Buffer<Vec3>(edit.vertex_count(), up());
                    edit.sides = Buffer<Side>(edit.triangles.size(), Side::twin);
                }
                mutant = written(*document, edits);
            } catch (const Error&) {
                continue;
            }
            EXPECT_EQ(read_text(mutant)->scene().stamp, "1");
            ++survivors;
        }
        EXPECT_GT(survivors, 20);
    }
}

TEST(FbxDamage, OtherKindsOfFileAreNamed) {
    Builder old = laden_mesh();
    old.version = 6100;
    EXPECT_THAT(failure_of(old.text()), HasSubstr("FBX 6.1 is older than version 7; export"));
    EXPECT_THAT(failure_of(old.text(ascii)), HasSubstr("FBX 6.1 is older than version 7; export"));

    std::string file = laden_mesh().text();
    file[22] = 1;
    EXPECT_THAT(failure_of(file), HasSubstr("big-endian"));
    std::ranges::replace(file, '\0', ' ');
    EXPECT_THAT(failure_of(file), HasSubstr("as if it were text"));
    EXPECT_THAT(failure_of("<html></html>"), HasSubstr("neither a binary nor an ASCII FBX"));
    EXPECT_THAT(failure_of(""), HasSubstr("empty"));
}

TEST(FbxDamage, DeclaredCountsAreCheckedAgainstTheFile) {
    const Builder file = laden_mesh();
    for (const Style& style : {binary32, deflated}) {
        EXPECT_THAT(failure_of(replaced(file.text(style), "Verticesd\x0F\0\0\0"s,
                                        "Verticesd\xFF\xFF\xFF\xFF")),
                    HasSubstr("claims 4294967295 numbers"));
    }
    EXPECT_THAT(failure_of(replaced(file.text(deflated), "Verticesd\x0F", "Verticesd\x12")),
                HasSubstr("does not inflate"));
    const auto counted = [&](const std::string& count) {
        return failure_of(replaced(file.text(ascii), "*15", count));
    };
    EXPECT_THAT(counted("*999999999999"), HasSubstr("claims 999999999999 numbers"));
    EXPECT_THAT(counted("*18"), HasSubstr("fewer than its 18"));
    EXPECT_THAT(counted("*12"), HasSubstr("more than its 12"));
}

TEST(FbxDamage, UnsoundGeometryIsNamed) {
    EXPECT_THAT(failure_with("PolygonVertexIndex", Ints{0, 1, ~5}), HasSubstr("out of range"));
    EXPECT_THAT(failure_with("PolygonVertexIndex", Ints{0, 1, 2}), HasSubstr("has no end"));
    EXPECT_THAT(failure_with("PolygonVertexIndex", Doubles{0, 1, -1e30}), HasSubstr("indices"));
    EXPECT_THAT(failure_with("Vertices", Doubles(16)), HasSubstr("no multiple of 3"));
    EXPECT_THAT(failure_with("Vertices", Doubles(15, std::nan(""))), HasSubstr("NaN"));

    Builder file = laden_mesh();
    file[1]["LayerElementUV"]["UVIndex"].values = {Ints(7, 4)};
    EXPECT_THAT(failure_of(file.text()), HasSubstr("LayerElementUV has an index out of range"));
}

TEST(FbxDamage, ArraysThatABakeDoesNotNeedAreNeverInflated) {
    std::string file = laden_mesh().text(deflated);
    const std::size_t stream = file.find("UVIndexi") + 20;
    file.replace(stream, 4, "junk");
    const auto document = read_text(file);
    MeshEdit edit = keep_mesh(document->scene(), 0);
    edit.normals = Buffer<Vec3>(edit.vertex_count(), up());
    EXPECT_THAT(written(*document, {edit}), HasSubstr(file.substr(stream, 12)));
    EXPECT_THAT(failure_of(file), HasSubstr("does not inflate"));
}

TEST(FbxDamage, CyclesAndDepthAreRefused) {
    Builder cycle;
    cycle.add_model("a", 2);
    cycle.add_model("b", 1);
    EXPECT_THAT(failure_of(cycle.text()), HasSubstr("cycle"));

    Builder chain;
    std::string nested;
    for (Id parent = 0; parent <= 1000; ++parent) {
        chain.add_model("link", parent);
        nested += "A: {";
    }
    EXPECT_THAT(failure_of(chain.text()), HasSubstr("levels of nodes"));
    EXPECT_THAT(failure_of(nested), HasSubstr("levels of nesting"));
}

TEST(FbxDamage, SetsThatWouldFillTheMemoryAreRefused) {
    std::vector<Entry> records = square_and_triangle();
    records[1].values = {Ints(200'000, ~0)};
    records.resize(3000, element("Color", 0, "AllSame", {{"Colors", {Doubles(4)}}}));
    Builder file;
    file.add_mesh(records);
    EXPECT_THAT(failure_of(file.text()), HasSubstr("colour and tangent sets"));
}

} // namespace
} // namespace leafwrap::test::fbx
