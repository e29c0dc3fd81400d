#include "leafwrap/batch/discovery.hpp"
#include "leafwrap/batch/job.hpp"
#include "leafwrap/core/parallel.hpp"

#include <gmock/gmock.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <thread>

namespace leafwrap {
namespace {

using Paths = std::vector<fs::path>;

TEST(Discovery, SiblingsShareAFolderAStemAndAFormat) {
    EXPECT_THAT(
        group_siblings({"a/Oak_LOD10.fbx", "a/Oak_LOD0.glb", "a/elm.fbx", "a/elm_LOD1.fbx",
                        "a/oak.fbx", "a/oak_LOD0.fbx", "a/oak_lod2.FBX", "b/oak_LOD1.fbx"}),
        testing::UnorderedElementsAre(Paths{"a/oak_LOD0.fbx", "a/oak_lod2.FBX", "a/Oak_LOD10.fbx"},
                                      Paths{"a/elm.fbx", "a/elm_LOD1.fbx"}, Paths{"a/Oak_LOD0.glb"},
                                      Paths{"a/oak.fbx"}, Paths{"b/oak_LOD1.fbx"}));
}

TEST(Jobs, NoMoreAreInFlightThanThereAreThreads) {
    std::vector<int> runs(200);
    std::atomic<int> in_flight = 0;
    for_each_job(runs.size(), [&](std::size_t job) {
        EXPECT_LE(++in_flight, tbb::this_task_arena::max_concurrency());
        parallel_each(64, 1, [](std::size_t) { std::this_thread::yield(); });
        ++runs[job];
        --in_flight;
    });
    EXPECT_THAT(runs, testing::Each(1));
}

} // namespace
} // namespace leafwrap
