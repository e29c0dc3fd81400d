// The JSON text, the container, and the files beside it.
#include "checks.hpp"
#include "leafwrap/core/base64.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string embedded(const Builder& builder, int indent = -1) {
    return builder.text("data:application/gltf-buffer;base64," + to_base64(builder.bin), indent);
}

std::string baked_text(const std::string& text) {
    const Bytes file = to_bytes(text);
    return std::string(as_text(write(file, {with_twins(scene_of(file))}, ".gltf")));
}

SideFileReader folder_of(const std::map<std::string, std::string>& files) {
    return [files](const std::string& path) {
        return files.contains(path) ? std::optional(to_bytes(files.at(path))) : std::nullopt;
    };
}

WriteOptions naming_buffer(const std::string& name) {
    return {.extension = ".gltf", .name_buffer = [name](const Rope& /*content*/) { return name; }};
}

TEST(GltfText, KeysKeepTheirOrderAndNumbersTheirSpelling) {
    const std::string extras = R"("extras":{"z":1.10,"a":[1e-7,-0,-0.0,1E+2,-3,)"
                               R"(123456789012345678901234567890],"名":"\"\n","m":{},"b":null})";
    const std::string text = "{" + extras + "," + embedded(plain_tree()).substr(1);
    EXPECT_THAT(baked_text(text), StartsWith("{" + extras + R"(,"asset":{"version":"2.0",)"));
}

TEST(GltfText, OnlyTheStampChangesInTheJsonWhenNormalsAreOverwritten) {
    Builder tree = plain_tree();
    tree.json["asset"]["extras"] = {{"author", "x"}};
    tree.json["nodes"][1]["extensions"]["VENDOR_wind"] = {{"gust", 0.5}};
    tree.use_extension("VENDOR_wind");
    tree.json["accessors"][4].erase("min");
    tree.json["accessors"][4].erase("max");
    Json after = Stored(write(tree.glb(), {new_normals(scene_of(tree.glb()))})).json;
    EXPECT_EQ(after["asset"]["extras"]["leafwrap"].dump(), some_stamp);
    after["asset"]["extras"].erase("leafwrap");
    EXPECT_EQ(after, Stored(tree.glb()).json);
}

TEST(GltfText, IndentationAndLineEndsStayAndAByteOrderMarkIsRead) {
    std::string text = "\xEF\xBB\xBF";
    for (const char c : embedded(plain_tree(), 4)) {
        text += c == '\n' ? "\r\n" : std::string(1, c);
    }
    EXPECT_THAT(baked_text(text), StartsWith("{\r\n    \"asset\": {\r\n        \"version\""));
}

TEST(GltfText, WholeNumbersMayBeSpeltAsFloats) {
    Builder tree = plain_tree();
    tree.json["accessors"][4]["count"] = 48.0;
    tree.json["accessors"][4]["bufferView"] = 4.0;
    tree.json["meshes"][1]["primitives"][0]["indices"] = 7.0;
    const Scene scene = scene_of(plain_tree().glb());
    expect_same_look(scene_of(write(tree.glb(), {with_twins(scene)})),
                     apply(scene, {{with_twins(scene)}, some_stamp}));
}

TEST(GltfText, ExtrasThatAreNoObjectStayAsTheyAre) {
    Builder tree = plain_tree();
    tree.json["asset"]["extras"] = "a note";
    const Bytes baked = write(tree.glb(), {with_twins(scene_of(tree.glb()))});
    EXPECT_EQ(Stored(baked).json["asset"], tree.json["asset"]);
    EXPECT_EQ(scene_of(baked).stamp, some_stamp);
    EXPECT_EQ(scene_of(write(baked, {}, ".gltf")).stamp, some_stamp);
}

TEST(GltfText, ASelfContainedFileStaysSo) {
    const auto document = read_gltf(to_bytes(embedded(plain_tree())), nullptr);
    const Edits edits{{with_twins(document->scene())}, some_stamp};
    const Written written = document->write(edits, naming_buffer("out.bin"));
    EXPECT_EQ(written.buffer_name, "");
    expect_same_look(scene_of(flatten(written.content)), apply(document->scene(), edits));
}

TEST(GltfText, PathsAreDecodedAndNewOnesEncoded) {
    Builder tree = plain_tree();
    for (const char* uri :
         {"maps\\100%.png", "../%E8%91%89.png", "https://example.invalid/a.png"}) {
        tree.add("images", {{"uri", uri}});
    }
    tree.json["extensions"]["EXT_structural_metadata"]["schemaUri"] = "schema.json";
    const auto document =
        read_gltf(to_bytes(tree.text("old%20oak.bin")), folder_of({{"old oak.bin", tree.bin}}));
    std::vector<std::string> paths;
    for (const Reference& reference : document->references()) {
        paths.push_back(reference.path);
    }
    EXPECT_THAT(paths, ElementsAre("old oak.bin", "maps/100%.png", "../葉.png", "schema.json"));

    WriteOptions options = naming_buffer("new #1.bin");
    options.rebased = {{"../葉.png", "../in [a]/葉.png"}};
    const Written written = document->write({}, options);
    const Json json = Json::parse(as_text(flatten(written.content)));
    EXPECT_EQ(json["buffers"][0]["uri"], "new%20%231.bin");
    EXPECT_EQ(json["images"][0], tree.json["images"][0]);
    EXPECT_EQ(json["images"][1]["uri"], "../in%20%5Ba%5D/%E8%91%89.png");
    EXPECT_EQ(json["images"][2], tree.json["images"][2]);
    EXPECT_EQ(as_text(flatten(written.buffer)), tree.bin);
}

TEST(GltfText, SeveralBuffersBecomeOne) {
    Builder tree = plain_tree();
    tree.json["buffers"][1] = {{"uri", "b.bin"}, {"byteLength", tree.bin.size()}};
    tree.json["bufferViews"][5]["buffer"] = 1;
    const auto document = read_gltf(to_bytes(tree.text("a.bin")),
                                    folder_of({{"a.bin", tree.bin}, {"b.bin", tree.bin}}));
    const Written written = document->write({}, naming_buffer("out.bin"));
    EXPECT_EQ(byte_count(written.buffer), tree.bin.size());
    const auto folder = folder_of({{"out.bin", std::string(as_text(flatten(written.buffer)))}});
    expect_same_look(read_gltf(flatten(written.content), folder)->scene(), document->scene());
}

TEST(GltfText, AnUnknownChunkIsCarriedThroughButCannotBecomeText) {
    const std::string chunk("\4\0\0\0WINDgust", 12);
    std::string bytes = std::string(as_text(plain_tree().glb())) + chunk;
    const auto size = static_cast<std::uint32_t>(bytes.size());
    bytes.replace(8, 4, reinterpret_cast<const char*>(&size), 4);
    const Bytes file = to_bytes(bytes);
    EXPECT_TRUE(as_text(write(file, {with_twins(scene_of(file))})).ends_with(chunk));
    EXPECT_THAT(failure([&] { write(file, {}, ".gltf"); }, Error::Kind::refused),
                HasSubstr("write a .glb"));
}

} // namespace
} // namespace leafwrap::test
