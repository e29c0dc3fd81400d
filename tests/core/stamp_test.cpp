#include "leafwrap/core/stamp.hpp"

#include "leafwrap/core/digest.hpp"
#include "leafwrap/core/error.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

auto is_refused_as(const char* cause) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(cause));
}

/// Users have stamps like this one. It must open whole in every release.
const std::string version_one =
    R"({"meshes":[{"color_sets":1,"lost_tangents":true,"normals":"n","outline":{"adds_tangents":)"
    R"(true,"channels":[{"content":"outline","digest":"o","set":2}]},"part":3,"single_sided":4,)"
    R"("tangent_splits":[5],"tangents":"t","twins":"w","uv_sets":2,"vertices":8,"wrap":{"channels":[{"content":)"
    R"("occlusion","digest":"c","lanes":"ga","overwrote":true}]},"wrapped":"f"}],"outline":)"
    R"({"method":1,"object_space":true,"signed_range":true,"weld_distance":0.5},"version":1,)"
    R"("wrap":{"baked":"b","method":1,"reference":"r","reference_elsewhere":true,)"
    R"("reference_lod":1,"settings":"s"}})";

TEST(Stamp, VersionOneOpensWholeAndIsWrittenAlike) {
    const Stamp stamp = parse_stamp(version_one);
    ASSERT_EQ(stamp.meshes.size(), 1);
    EXPECT_EQ(stamp.meshes[0].vertices, 8);
    EXPECT_EQ(stamp.meshes[0].work.wrap->claims.at(0).target.lane(1), 3);
    EXPECT_EQ(stamp.sections.wrap->settings, "s");
    EXPECT_EQ(to_json(stamp), version_one);
}

TEST(Stamp, ALaterVersionAndDamageAreNamed) {
    EXPECT_THAT([] { parse_stamp(R"({"version":2})"); }, is_refused_as("a later leafwrap"));
    for (const char* text :
         {"{", "[]", "7", R"({"version":1,"meshes":[{"part":"x"}]})", R"({"version":1.5})",
          R"({"version":1,"meshes":[{"wrap":{"channels":[{"lanes":"xyz"}]}}]})"}) {
        EXPECT_THAT([&] { parse_stamp(text); }, is_refused_as("damaged")) << text;
    }
}

TEST(Stamp, ItsDigestsKeepTheirMethod) {
    EXPECT_EQ(Digest().add("leaf").add(7).hex(), "774f981feeb15d61");
}

} // namespace
} // namespace leafwrap::test
