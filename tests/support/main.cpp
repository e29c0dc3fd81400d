#include "leafwrap/formats/assimp/assimp.hpp"

#include <gmock/gmock.h>

/// The library runs Assimp by starting its own program again, which here is the test program.
int main(int count, char** words) {
    if (count > 1 && words[1] == leafwrap::assimp_child_argument) {
        return leafwrap::run_assimp_child(std::vector<std::string>(words + 2, words + count));
    }
    testing::InitGoogleMock(&count, words);
    return RUN_ALL_TESTS();
}
