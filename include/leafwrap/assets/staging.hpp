#pragma once

#include "leafwrap/assets/paths.hpp"
#include "leafwrap/core/platform.hpp"

#include <optional>
#include <span>

/// How files come to appear whole or not at all: they are written in a dot-folder beside their
/// place, and renamed.
namespace leafwrap {

/// A temporary dot-folder. It stays locked while it lives, which tells it from a killed run's.
class StagingFolder {
public:
    /// Makes `parent` too, if it is missing.
    explicit StagingFolder(const fs::path& parent);
    StagingFolder(const StagingFolder&) = delete;
    StagingFolder& operator=(const StagingFolder&) = delete;
    ~StagingFolder();

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
    platform::Lock lock_;
};

struct NewFile {
    fs::path path;
    Rope content;
    /// It replaces an original or serves one, so it is on the disk before it takes its name.
    bool durable = false;
    /// When the original that it replaces was last written, as it was read.
    std::optional<fs::file_time_type> original_time;
};

/// An original was saved again after it was read, so replacing it would lose that work.
class ChangedMeanwhile : public FileError {
public:
    explicit ChangedMeanwhile(const fs::path& path)
        : FileError(path, Kind::refused, "keeps changing while it is baked; run again later") {}
};

/// Throws a FileError if what is at `path` is read-only, or is no regular file.
void check_replaceable(const fs::path& path);

/// Stages all the files, and only then renames them, in order. Throws a FileError.
void write_together(std::span<const NewFile> files);

/// Writes one file that the user named, through a link if it is one. Throws a FileError.
void write_whole(const fs::path& path, const Bytes& content);

/// Removes what killed runs left in a folder. Each folder is looked at once in a process.
void remove_stale_staging(const fs::path& folder);

/// Removes the folders that were made for files which then failed.
void remove_unused_folders();

/// For a process that is about to end: lets renames in progress finish, stops all later ones for
/// good, and removes every temporary file.
void abandon_staging();

} // namespace leafwrap
