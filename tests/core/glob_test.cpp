#include "leafwrap/core/glob.hpp"

#include <gtest/gtest.h>

namespace leafwrap {
namespace {

TEST(Glob, MatchesWholeNamesInAnyCaseAndScript) {
    EXPECT_TRUE(name_matches("*leaf*", "Oak/LEAF.001"));
    EXPECT_TRUE(name_matches("лист?", "ЛИСТЫ"));
    EXPECT_TRUE(name_matches("lod[0-2]", "LOD1"));
    EXPECT_TRUE(name_matches("Leaves [old]", "leaves [old]"));
    EXPECT_FALSE(name_matches("lod[!0-2]", "LOD1"));
    EXPECT_FALSE(name_matches("leaf", "leafy"));
}

TEST(Glob, OnlyTwoStarsCrossFolders) {
    EXPECT_FALSE(path_matches("*.fbx", "trees/oak.fbx"));
    EXPECT_TRUE(path_matches("**/*.fbx", "oak.fbx"));
    EXPECT_TRUE(path_matches("a/**/oak.fbx", "a/b/c/oak.fbx"));
    EXPECT_FALSE(path_matches("**/oak.fbx", "cloak.fbx"));
}

TEST(Glob, ManyStarsDoNotBacktrack) {
    EXPECT_FALSE(name_matches("*a*a*a*a*a*a*a*a*a*a*a*a*b", std::string(2000, 'a')));
}

} // namespace
} // namespace leafwrap
