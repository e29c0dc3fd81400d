#pragma once

#include "leafwrap/assets/save.hpp"
#include "leafwrap/batch/plan.hpp"
#include "leafwrap/batch/report.hpp"

namespace leafwrap {

/// What earlier runs made, and from which content. Its paths are relative to its file, so it moves
/// with a checkout. Thread-safe.
class Cache {
public:
    /// One asset's last bake.
    struct Entry {
        /// A digest of its settings, its place and the method.
        std::string recipe;
        /// Fingerprints by path.
        std::map<std::string, std::string> reads;
        std::map<std::string, std::string> outputs;
        BakeSummary summary;
    };

    /// One output's last making.
    struct Origin {
        std::string source;
        std::string fingerprint;
    };

    /// A file that is missing or damaged gives an empty cache. With no file, nothing is kept.
    /// `variant` stands for the options of the run that change what an asset writes.
    Cache(const fs::path& file, std::string variant);

    bool enabled() const { return !file_.empty(); }

    /// Fills in the report of a job whose inputs, settings and outputs are all as they were.
    bool recall(const Job& job, Fingerprints& fingerprints, AssetReport& report) const;
    /// `prints` has the fingerprint of each of the plan's outputs.
    void remember(const Job& job, const InputLog& log, const SavePlan& plan,
                  const std::vector<std::string>& prints, const BakeSummary& summary);

    /// The input that an output was made from, or nothing.
    fs::path source_of(const fs::path& output) const;
    /// Whether an output is still as it was made.
    bool is_as_made(const fs::path& output) const;

    /// Writes the file if anything was remembered. Throws a FileError.
    void save();

private:
    void load();
    std::string key_of(const fs::path& path) const;
    fs::path path_of(const std::string& key) const;
    std::string recipe_of(const Job& job) const;

    fs::path file_;
    fs::path folder_;
    std::string variant_;
    mutable std::mutex mutex_;
    /// By the lead file's output.
    std::map<std::string, Entry> entries_;
    std::map<std::string, Origin> origins_;
    bool changed_ = false;
};

/// In an output folder; for folders in place, among the user's caches; else nowhere.
fs::path default_cache_file(const Plan& plan);

} // namespace leafwrap
