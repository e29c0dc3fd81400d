#pragma once

#include "leafwrap/core/edits.hpp"
#include "leafwrap/core/packed_channel.hpp"
#include "leafwrap/geometry/surface.hpp"
#include "leafwrap/pipeline/options.hpp"

namespace leafwrap {

/// Raised whenever the same input and settings would give other values.
constexpr int method_revision = 1;

/// What is baked together: a file and its LOD siblings.
struct Asset {
    std::vector<Source> sources;
    /// The artist's proxy, in the same space as the sources.
    std::optional<Scene> own_proxy;
};

/// A plant's final proxy in the scene's space, and what is wrong with it.
struct ProxyReport {
    Surface surface;
    /// Vertices whose rays met no leaf.
    std::vector<std::uint32_t> missed_rays;
    /// Triangles.
    std::vector<std::uint32_t> degenerate;
    std::vector<std::uint32_t> flipped;
    std::vector<std::uint32_t> self_intersecting;
};

struct PlantReport {
    std::string name;
    /// As chosen, never "auto".
    std::string preset;
    std::string proxy_kind;
    /// Foliage triangles at each LOD that is present, most detailed first.
    std::vector<std::size_t> lod_triangles;
    /// Degrees: the largest angle between two LODs' normals at one position.
    float lod_angle = 0;
    /// Degrees: the 99th percentile of the angle between normals within 3% of the diagonal.
    float seam = 0;
    /// A field with no proxy of its own gives a stand-in surface when one is to be exported.
    ProxyReport proxy;
};

struct FileResult {
    enum class State : std::uint8_t {
        baked,        ///< There are edits.
        up_to_date,   ///< Its stamp and content match these settings.
        no_reference, ///< A baked LOD without the level that it was baked from: left as it is.
        nothing,      ///< No foliage, or for outline no mesh.
    };

    State state = State::nothing;
    Edits edits;
    std::size_t triangles_baked = 0;
    std::size_t triangles_added = 0;
    std::size_t vertices_split = 0;
    std::size_t meshes_copied = 0;
    std::size_t materials_single_sided = 0;
};

struct StageTime {
    std::string stage;
    double seconds = 0;
};

struct BakeResult {
    /// One for each source.
    std::vector<FileResult> files;
    /// Both empty for outline. There is a report for each of the survey's plants, even where the
    /// files were up to date.
    Survey survey;
    std::vector<PlantReport> plants;
    /// What the baked files hold, from this bake or an earlier one.
    std::vector<PackedChannel> packed;
    std::optional<OcclusionChannel> occlusion;
    /// Sentences for the summary, the survey's doubts among them.
    std::vector<std::string> notes;
    std::vector<StageTime> times;
};

/// Computes an asset's edits. It touches no file and prints nothing. Throws an Error.
BakeResult bake(const Asset& asset, Operation operation, const Options& options);

/// A file as its artist left it, as far as that can be known: without an earlier bake's twins,
/// sidedness and added channels. Surveys describe the triangles of this scene.
Scene without_bake(const Scene& scene);

} // namespace leafwrap
