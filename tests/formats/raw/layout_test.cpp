#include "leafwrap/formats/raw/raw.hpp"
#include "support/failure.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::HasSubstr;

const std::string vertices = R"([vertices]
offset = 4
count = 3
stride = 24
position = { offset = 0, type = "float32" }
normal = { offset = 12, type = "float32" }
)";
const std::string magic = "magic = \"TREE\"\n";

TEST(RawLayout, AMistakeNamesItsLine) {
    const std::string field = magic + "[fields]\n";
    const std::map<std::string, std::string> causes = {
        {magic + "[vertices\n", "line 2"},
        {magic, "has no 'vertices'"},
        {vertices, "give 'magic' or 'extensions'"},
        {magic + "endian = \"big\"\n" + vertices, "line 2: unknown key 'endian'"},
        {magic + "up = \"w\"\n" + vertices, "line 2: 'up'"},
        {magic + "metres_per_unit = 0\n" + vertices, "above 0"},
        {"magic = [256]\n" + vertices, "bytes from 0 to 255"},
        {magic + "file_size = -1\n" + vertices, "'file_size' is no count"},
        {magic + "file_size = \"4 +\"\n" + vertices, "'file_size' is no count"},
        {magic + "file_size = \"size\"\n" + vertices, "'size' is not a field"},
        {magic + vertices + "tangent = { offset = 0, type = \"int8\" }", "line 8: 'type'"},
        {field +
             "a = { offset = \"b\", type = \"uint8\" }\nb = { offset = \"a\", type = \"uint8\" "
             "}\n" +
             vertices,
         "depends on itself"}};
    for (const auto& entry : causes) {
        EXPECT_THAT(failure_of([&] { parse_raw_layout(entry.first); }), HasSubstr(entry.second));
    }
}

TEST(RawLayout, ClaimsByExtensionElseByMagic) {
    const auto by_magic = parse_raw_layout("\xEF\xBB\xBFmagic = [\"T\", 0x00]\r\n" + vertices);
    EXPECT_TRUE(raw_layout_claims(*by_magic, ".bin", {'T', '\0', 'x'}));
    EXPECT_FALSE(raw_layout_claims(*by_magic, ".bin", {'T', 'x'}));
    const auto by_name = parse_raw_layout("extensions = [\"VEG\", \".tree\"]\n" + magic + vertices);
    EXPECT_TRUE(raw_layout_claims(*by_name, ".veg", {}));
    EXPECT_TRUE(raw_layout_claims(*by_name, ".tree", {}));
    EXPECT_FALSE(raw_layout_claims(*by_name, ".bin", to_bytes("TREE")));
}

} // namespace
} // namespace leafwrap::test
