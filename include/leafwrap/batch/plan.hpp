#pragma once

#include "leafwrap/assets/asset_file.hpp"
#include "leafwrap/batch/settings.hpp"

namespace leafwrap {

/// One asset and what is to be done with it.
struct Job {
    /// Most detailed first.
    std::vector<AssetFile> files;
    std::shared_ptr<const Settings> settings;
    /// Where its contact sheet goes. Empty: none.
    fs::path sheet;

    /// The file that stands for the asset in messages: the first that is written, if any is.
    const AssetFile& lead() const;
};

struct PlanRequest {
    std::vector<fs::path> inputs;
    /// With neither of these two, the assets are only read.
    fs::path output;
    bool in_place = false;
    /// Follow links that lead out of an input folder.
    bool follow_links = false;
    /// A folder for contact sheets.
    fs::path sheets;
    /// Other files that the run will write, such as its report.
    std::vector<fs::path> other_outputs;
    SettingsRequest settings;
};

struct Plan {
    /// In the order of the inputs, and sorted within a folder.
    std::vector<Job> jobs;
    /// OUT, if it is a folder.
    fs::path output_folder;
    /// The inputs that are folders.
    std::vector<fs::path> input_folders;
    std::vector<std::string> warnings;
    /// What could not be searched. The rest goes on, and the run fails.
    std::vector<std::string> errors;
};

/// Finds the assets, their settings and their outputs, and writes nothing. Throws a usage Error if
/// two inputs have one output, or an output is an input without being in place.
Plan make_plan(const PlanRequest& request);

} // namespace leafwrap
