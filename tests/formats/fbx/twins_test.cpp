#include "samples.hpp"

namespace leafwrap::test::fbx {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

MeshEdit twin_the_square(const Document& document) {
    MeshEdit edit = keep_mesh(document.scene(), 0);
    edit.sides = {Side::twin, Side::twin, Side::keep};
    return edit;
}

TEST(FbxTwins, CarryEveryLayerWeightAndShape) {
    Builder expected = laden_mesh(true);
    expected.set_stamp("1");
    for (const Style& style : {binary32, binary64, ascii}) {
        const auto document = laden_mesh().read(style);
        EXPECT_EQ(without_spaces(written(*document, {twin_the_square(*document)})),
                  without_spaces(expected.text(style)));
    }
}

TEST(FbxTwins, AreDroppedFromArraysThatAnotherProgramCompressedAgain) {
    const auto original = laden_mesh().read();
    const auto twinned = laden_mesh(true).read(deflated);
    expect_alike(read_text(written(*twinned, {keep_mesh(original->scene(), 0)}))->scene(),
                 original->scene());
}

TEST(FbxTwins, LeaveTheExportersOwnBytesWhenDropped) {
    std::vector<Style> styles(all_styles.begin(), all_styles.end());
    for (const int level : {0, 1, 9}) {
        styles.push_back({.deflate = level});
    }
    // The larger arrays have several blocks.
    for (const Builder& file : {laden_mesh(), crown(1), crown(2), crown(3), crown(1200)}) {
        for (const Style& style : styles) {
            const auto original = file.read(style);
            const MeshEdit keep = keep_mesh(original->scene(), 0);
            MeshEdit twin = keep;
            twin.sides = Buffer<Side>(twin.triangles.size(), Side::twin);
            const std::string twinned = written(*original, {twin});
            const auto again = read_text(twinned);
            EXPECT_EQ(again->scene().meshes[0].triangles.size(), 2 * keep.triangles.size());
            EXPECT_EQ(failure_of(twinned), "");
            EXPECT_TRUE(written(*again, {twin}) == twinned);
            EXPECT_TRUE(written(*again, {keep}) == written(*original, {keep}));
        }
    }
}

TEST(FbxTwins, AreRefusedWhereADeformerCannotFollow) {
    Builder cached;
    const Id geometry = cached.add_mesh(square_and_triangle());
    Builder shared = cached;
    cached.connect(cached.add("Deformer", "", "VertexCacheDeformer"), geometry);
    const Id skin = shared.add("Deformer", "", "Skin");
    shared.connect(skin, geometry);
    shared.connect(skin, shared.add_mesh(square_and_triangle()));
    for (const Builder& file : {cached, shared}) {
        const auto document = file.read();
        EXPECT_THAT([&] { written(*document, {twin_the_square(*document)}); },
                    ThrowsMessage<Error>(HasSubstr("--backfaces keep")));
        EXPECT_NO_THROW(written(*document, {keep_mesh(document->scene(), 0)}));
    }
}

TEST(FbxTwins, ThatWereWeldedToTheMeshAreNotDropped) {
    Builder file = laden_mesh(true);
    file[1]["PolygonVertexIndex"].values = {Ints{0, 1, 2, ~3, 1, 4, ~2, 0, 8, 7, ~6}};
    const MeshEdit drop = keep_mesh(laden_mesh().read()->scene(), 0);
    EXPECT_THAT([&] { written(*file.read(), {drop}); },
                ThrowsMessage<Error>(HasSubstr("bake from the original")));
}

} // namespace
} // namespace leafwrap::test::fbx
