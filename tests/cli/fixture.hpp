#pragma once

#include "leafwrap/assets/paths.hpp"
#include "support/program.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace leafwrap::test {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A small tree as a GLB, and a model with no foliage.
std::string tree_glb(std::uint64_t seed = 1);
std::string pole_glb();
/// The same tree as an OBJ that names an MTL file.
std::string tree_obj(const std::string& mtl);

MATCHER_P2(Ends, status, words, "") {
    return arg.status == status && arg.err.find(words) != std::string::npos;
}
MATCHER(Succeeds, "") { return arg.status == 0; }

/// Runs the real program in a folder of its own.
class Cli : public testing::Test {
protected:
    Outcome leafwrap(const Words& words) const { return run(scratch, words); }
    /// Runs it with a report, and gives that.
    Json report_of(Words words) const;
    /// The status of each asset of such a run.
    Words statuses(const Words& words) const;
    /// The files below a folder, but for the cache.
    Words names_in(std::string_view folder) const;

    /// Writes a tree as a .gltf and its buffer, with a texture at this URI.
    void write_gltf(const std::string& name, const std::string& texture,
                    std::uint64_t seed = 1) const;
    Json read_json(std::string_view name) const { return Json::parse(scratch.read(name)); }
    /// The content of what the first item of "images" or "buffers" in a .gltf leads to.
    std::string follow(const std::string& gltf, const std::string& list) const;

    Scratch scratch;
};

} // namespace leafwrap::test
