#pragma once

#include "leafwrap/assets/paths.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

/// What a run did; see docs/report.md.
namespace leafwrap {

/// A PlantReport without its geometry. Angles are in degrees.
struct PlantMeasures {
    std::string name;
    std::string preset;
    std::string proxy;
    std::size_t instances = 1;
    std::vector<std::size_t> lod_triangles;
    double lod_angle = 0;
    double seam = 0;
    std::size_t rays = 0;
    std::size_t missed_rays = 0;
    std::size_t degenerate = 0;
    std::size_t flipped = 0;
    std::size_t self_intersecting = 0;

    double missed_percent() const { return rays == 0 ? 0 : 100.0 * missed_rays / rays; }
    std::size_t proxy_faults() const { return degenerate + flipped + self_intersecting; }
};

/// How a model's output differs from its input.
struct FileChanges {
    std::size_t triangles_baked = 0;
    std::size_t triangles_added = 0;
    std::size_t vertices_split = 0;
    std::size_t meshes_copied = 0;
    std::size_t materials_single_sided = 0;
};

/// What baking an asset found. The cache keeps it, so a skipped asset reports the same.
struct BakeSummary {
    /// Why there was nothing to bake, or empty.
    std::string reason;
    /// One for each of the asset's files.
    std::vector<FileChanges> files;
    std::vector<PlantMeasures> plants;
    /// For people: "outline in UV set 2".
    std::vector<std::string> channels;
    std::vector<std::string> notes;
};

struct AssetReport {
    enum class Status : std::uint8_t { baked, copied, unchanged, left_alone, stale, failed };
    static constexpr std::size_t status_count = 6;

    struct File {
        fs::path input;
        /// Empty if the file was only read.
        fs::path output;
    };

    Status status = Status::failed;
    File lead;
    std::vector<File> files;
    std::string action;
    std::string species;
    BakeSummary summary;
    /// Each starts with the file that it is about.
    std::vector<std::string> errors;
    /// The cause was a wrong setting.
    bool wrong_call = false;

    /// The files that exist and were read, all its outputs, and those that differed from the disk.
    std::vector<fs::path> reads;
    std::vector<fs::path> outputs;
    std::vector<fs::path> changed;
    /// Seconds for each stage.
    std::vector<std::pair<std::string, double>> times;
};

/// "baked", "left-alone".
std::string_view name_of(AssetReport::Status status);

struct RunReport {
    std::vector<AssetReport> assets;
    /// Outputs whose source is gone: those that remain, and those that were removed on request.
    std::vector<fs::path> orphans;
    std::vector<fs::path> pruned;
    std::vector<std::string> warnings;
    /// Failures that belong to no asset.
    std::vector<std::string> errors;

    std::size_t count(AssetReport::Status status) const;
    /// Of all assets, each once.
    std::set<fs::path> changed() const;
};

/// The versioned JSON report. It holds no times, so the same run gives the same bytes.
std::string report_json(const RunReport& report, std::string_view verb, int exit_status);

/// A rule in Make's syntax: the models that were made, and every file that they came from.
std::string depfile_text(const RunReport& report);

/// Bounds on each plant's measures.
struct MeasureLimits {
    std::optional<double> seam;
    std::optional<double> lod_angle;
    std::optional<double> missed_percent;
    std::optional<double> proxy_faults;
};

/// Fails the asset for each measure that is past its limit.
void apply_limits(const MeasureLimits& limits, AssetReport& asset);

} // namespace leafwrap
