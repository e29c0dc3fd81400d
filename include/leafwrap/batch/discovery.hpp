#pragma once

#include "leafwrap/assets/paths.hpp"

#include <optional>
#include <vector>

namespace leafwrap {

/// Whether a name ends in the extension of a model that we or Assimp read.
bool has_model_extension(const fs::path& path);

struct WalkOptions {
    /// Real paths of folders that are not entered.
    std::vector<fs::path> excluded;
    /// Follow links that lead out of the folder, or to a hidden file or one of another kind.
    bool follow_links = false;
    /// List a link to a file that is listed under its own name too.
    bool aliases = true;
};

struct Walk {
    /// Relative to the folder, sorted.
    std::vector<fs::path> files;
    /// Links that were not followed, and folders that could not be listed.
    std::vector<fs::path> links_left;
    std::vector<fs::path> unreadable;
};

/// Lists the files below a folder, without dot-files, dot-folders and engines' .meta and .import
/// files. No folder is entered twice, so loops of links end.
Walk walk_folder(const fs::path& folder, const WalkOptions& options);

/// The names of the files right in a folder, sorted, but for links to files of another kind. None
/// if it cannot be listed.
std::vector<fs::path> list_folder(const fs::path& folder);

/// Splits sorted paths into assets: LOD siblings together, most detailed first, and other files
/// alone. A file with no level in its name leads its siblings if none of them is level 0.
std::vector<std::vector<fs::path>> group_siblings(const std::vector<fs::path>& files);

/// The level that a file's name gives.
std::optional<int> lod_of_file(const fs::path& file);

} // namespace leafwrap
