#include "leafwrap/assets/staging.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <random>
#include <set>

namespace leafwrap {
namespace {

constexpr std::string_view staging_prefix = ".leafwrap-";
constexpr std::string_view staging_suffix = ".tmp";

/// What this process has put on the disk for the time being. The mutex also covers renames.
struct Registry {
    std::mutex mutex;
    std::set<fs::path> staging;
    /// Deepest first.
    std::set<fs::path, std::greater<>> made;
    std::set<fs::path> swept;
};

Registry& registry() {
    // Never destroyed, since a signal may arrive while the process exits.
    static auto* const instance = new Registry;
    return *instance;
}

fs::path folder_of(const fs::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

void make_folders(const fs::path& folder) {
    if (is_folder(folder)) {
        return;
    }
    make_folders(folder.parent_path());
    const std::scoped_lock lock(registry().mutex);
    if (about(folder, [&] { return fs::create_directory(folder); })) {
        registry().made.insert(folder);
    }
}

void remove_made_folders_if_empty() {
    std::error_code error;
    for (const fs::path& folder : std::exchange(registry().made, {})) {
        fs::remove(folder, error);
    }
}

} // namespace

StagingFolder::StagingFolder(const fs::path& parent) {
    make_folders(parent);
    remove_stale_staging(parent);
    // The parent's lock keeps a sweep from finding this folder before it has its own.
    const platform::Lock parent_lock = platform::lock_folder(parent, platform::Wait::yes);
    const std::scoped_lock lock(registry().mutex);
    std::random_device random;
    do {
        path_ = parent / fmt::format("{}{:08x}{}", staging_prefix, random(), staging_suffix);
    } while (!fs::create_directory(path_));
    lock_ = platform::lock_folder(path_, platform::Wait::no);
    registry().staging.insert(path_);
}

StagingFolder::~StagingFolder() {
    std::error_code error;
    fs::remove_all(path_, error);
    const std::scoped_lock lock(registry().mutex);
    registry().staging.erase(path_);
}

void check_replaceable(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::exists(status)) {
        return;
    }
    if (!fs::is_regular_file(status)) {
        throw FileError(path, Error::Kind::output, "is not a regular file; choose another name");
    }
    // By its mode, not by trying: a rename would succeed, and root may write anything.
    if ((status.permissions() & fs::perms::owner_write) == fs::perms::none) {
        throw FileError(path, Error::Kind::refused,
                        "is read-only; check it out (p4 edit) or make it writable");
    }
}

void write_together(std::span<const NewFile> files) {
    if (files.empty()) {
        return;
    }
    for (const NewFile& file : files) {
        check_replaceable(file.path);
    }
    std::map<fs::path, StagingFolder> folders;
    std::vector<fs::path> staged;
    for (const NewFile& file : files) {
        about(file.path, [&] {
            const fs::path folder = folder_of(file.path);
            const StagingFolder& staging = folders.try_emplace(folder, folder).first->second;
            staged.push_back(staging.path() / std::to_string(staged.size()));
            platform::create_file(staged.back(), file.content, {file.path, file.durable});
        });
    }
    // Another run's files come before or after ours, never between them.
    const fs::path last_folder = folder_of(files.back().path);
    const platform::Lock folder_lock = platform::lock_folder(last_folder, platform::Wait::yes);
    for (const NewFile& file : files) {
        if (file.original_time && *file.original_time != modified_time(file.path)) {
            throw ChangedMeanwhile(file.path);
        }
    }
    {
        const std::scoped_lock lock(registry().mutex);
        for (std::size_t index = 0; index < files.size(); ++index) {
            about(files[index].path, [&] { fs::rename(staged[index], files[index].path); });
        }
    }
    if (files.back().durable) {
        platform::flush_folder(last_folder);
    }
}

void write_whole(const fs::path& path, const Bytes& content) {
    const NewFile file{behind_link(path), {content}};
    write_together({&file, 1});
}

void remove_stale_staging(const fs::path& folder) {
    const fs::path place = absolute_path(folder);
    {
        const std::scoped_lock lock(registry().mutex);
        if (!registry().swept.insert(place).second) {
            return;
        }
    }
    std::error_code error;
    for (fs::directory_iterator next(place, error), end; !error && next != end;
         next.increment(error)) {
        const std::string name = utf8(next->path().filename());
        if (name.starts_with(staging_prefix) && name.ends_with(staging_suffix)) {
            const platform::Lock parent_lock = platform::lock_folder(place, platform::Wait::yes);
            if (const auto unused = platform::lock_folder(next->path(), platform::Wait::no)) {
                std::error_code ignored;
                fs::remove_all(next->path(), ignored);
            }
        }
    }
}

void remove_unused_folders() {
    const std::scoped_lock lock(registry().mutex);
    remove_made_folders_if_empty();
}

void abandon_staging() {
    registry().mutex.lock();
    for (const fs::path& folder : registry().staging) {
        // Other threads may still be adding files, or removing them.
        std::error_code error;
        do {
            fs::remove_all(folder, error);
        } while (error == std::errc::directory_not_empty ||
                 (error == std::errc::no_such_file_or_directory && is_folder(folder)));
    }
    remove_made_folders_if_empty();
}

} // namespace leafwrap
