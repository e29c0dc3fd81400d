#include "leafwrap/preview/page.hpp"

#include "leafwrap/core/edits.hpp"
#include "support/shapes.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace leafwrap {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

constexpr std::size_t leaves = 1;

Subject unbaked(const Scene& scene) {
    Subject::File file{.before = {.scene = scene}, .after = scene};
    for (const Part& part : scene.parts) {
        file.labels.push_back({.plant = 0, .role = part.mesh == leaves ? "foliage" : "wood"});
    }
    return {.title = "tree", .files = {file}, .plants = {{.name = "tree", .preset = "tree"}}};
}

/// A tree whose leaves name one image, which decodes to `texture`.
Subject pictured(const std::shared_ptr<const Texture>& texture) {
    Scene scene = test::random_tree(1);
    scene.images.push_back({.path = "leaf.png"});
    scene.materials[leaves].color_image = 0;
    Subject subject = unbaked(scene);
    subject.files[0].before.texture = [texture](std::size_t) { return texture; };
    return subject;
}

/// Green, with every fourth column solid and the rest holes.
std::shared_ptr<const Texture> stripes(int width, int height) {
    Buffer<std::array<std::uint8_t, 4>> pixels;
    for (int index = 0; index < width * height; ++index) {
        pixels.push_back({0, 200, 0, static_cast<std::uint8_t>(index % 4 == 0 ? 255 : 0)});
    }
    return std::make_shared<const Texture>(Texture{width, height, std::move(pixels)});
}

std::string block(const Preview& page, const std::string& id) {
    const std::string_view html = as_text(page.content);
    const std::size_t start = html.find('>', html.find("id=\"" + id + "\"")) + 1;
    return std::string(html.substr(start, html.find("</script>", start) - start));
}

json manifest_of(const Subject& subject) {
    return json::parse(block(write_page(subject), "manifest"));
}

std::size_t payload_size(const Subject& subject) {
    return block(write_page(subject), "payload").size();
}

TEST(Page, IsTheSameEachTime) {
    const Subject subject = pictured(stripes(256, 256));
    EXPECT_EQ(as_text(write_page(subject).content), as_text(write_page(subject).content));
}

TEST(Page, NamesCannotLeaveTheManifest) {
    const std::string name = "</script><!--<script>@payload@\x01\n\u2028é";
    Subject subject = unbaked(test::random_tree(1));
    subject.title = name;
    subject.command = "bad \xff byte";
    subject.measures = {{name, name}};

    const Preview page = write_page(subject);
    const std::string text = block(page, "manifest");
    EXPECT_THAT(text, Not(HasSubstr("<")));
    const json manifest = json::parse(text);
    EXPECT_EQ(manifest["title"], name);
    EXPECT_EQ(manifest["measures"][0][1], name);
    EXPECT_EQ(manifest["command"], "bad \uFFFD byte");
}

TEST(Page, AFileThatIsNoImageIsLeftOutAndNoted) {
    const Subject subject = pictured(nullptr);
    EXPECT_THAT(write_page(subject).notes, testing::ElementsAre(HasSubstr("leaf.png")));
    EXPECT_TRUE(manifest_of(subject)["pictures"].empty());
    EXPECT_EQ(block(write_page(subject), "payload"),
              block(write_page(unbaked(test::random_tree(1))), "payload"));
}

TEST(Page, ScalesLargeImagesDownAndRemembersTheirCoverage) {
    const json picture = manifest_of(pictured(stripes(4100, 3)))["pictures"].at(0);
    EXPECT_EQ(picture["width"], 1024);
    EXPECT_EQ(picture["height"], 3);
    EXPECT_EQ(picture["alpha"]["size"], 1024 * 3);
    EXPECT_EQ(picture["coverage"], 0.25);
}

TEST(Page, AnUnchangedMeshIsStoredOnce) {
    for (const json& mesh : json(manifest_of(unbaked(test::random_tree(1)))["meshes"])) {
        EXPECT_EQ(mesh["before"], mesh["after"]);
    }
}

TEST(Page, TwinsAddNoVerticesAndTurnBackFacesOff) {
    Subject subject = unbaked(test::random_tree(1, 4000));
    const std::size_t plain_size = payload_size(subject);
    const Scene& scene = subject.files[0].before.scene;
    MeshEdit edit = keep_mesh(scene, leaves);
    edit.sides = Buffer<Side>(edit.triangles.size(), Side::twin);
    subject.files[0].after = apply(scene, {.meshes = {edit}, .stamp = "{}"});

    const json mesh = manifest_of(subject)["meshes"][leaves];
    EXPECT_EQ(mesh["after"]["points"], mesh["before"]["points"]);
    EXPECT_EQ(mesh["after"]["triangles"]["count"], 2 * edit.triangles.size());
    EXPECT_EQ(mesh["before"]["runs"][0]["twoSided"], true);
    EXPECT_EQ(mesh["after"]["runs"][0]["twoSided"], false);
    EXPECT_LT(payload_size(subject), 1.05 * plain_size);
}

TEST(Page, InstancesShareTheirMeshesAndTheForestTakesOne) {
    Scene scene = test::random_tree(1);
    for (std::size_t index = 0; index < 20; ++index) {
        Part copy = scene.parts[index];
        copy.to_scene.pretranslate(Vec3d(10, 0, 0));
        scene.parts.push_back(copy);
    }
    const json manifest = manifest_of(unbaked(scene));
    EXPECT_EQ(manifest["meshes"].size(), 2);
    EXPECT_EQ(manifest["parts"].size(), 22);
    EXPECT_EQ(manifest["plants"][0]["parts"], json({0, 1}));
}

TEST(Page, AFarPlantIsBroughtToTheOrigin) {
    Scene scene = test::random_tree(1);
    for (Part& part : scene.parts) {
        part.to_scene.pretranslate(Vec3d(4e6, 900, -7e6));
    }
    const json manifest = manifest_of(unbaked(scene));
    for (const json& value : manifest["parts"][leaves]["matrix"]) {
        EXPECT_LT(std::abs(value.get<double>()), 10);
    }
    EXPECT_NEAR(manifest["zeroLevel"].get<double>(), -900, 10);
}

TEST(Page, AnEmptySubjectStillGivesAPage) { EXPECT_TRUE(manifest_of({})["parts"].empty()); }

} // namespace
} // namespace leafwrap
