#include "leafwrap/batch/discovery.hpp"

#include "leafwrap/core/glob.hpp"
#include "leafwrap/formats/assimp/assimp.hpp"
#include "leafwrap/formats/open.hpp"
#include "leafwrap/plants/lod_name.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace leafwrap {
namespace {

/// Sorted, and without what is never an asset.
std::vector<fs::directory_entry> entries_of(const fs::path& folder, std::error_code& error) {
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator next(folder.empty() ? "." : folder, error), end;
         !error && next != end; next.increment(error)) {
        const std::string extension = extension_of(next->path());
        if (!is_hidden(next->path().filename()) && extension != ".meta" && extension != ".import") {
            entries.push_back(*next);
        }
    }
    std::sort(entries.begin(), entries.end());
    return entries;
}

class Walker {
public:
    Walker(const fs::path& root, const WalkOptions& options)
        : root_(root), real_root_(real_path(root)), options_(options) {}

    Walk walk() {
        enter({}, real_root_);
        return std::move(walk_);
    }

private:
    void enter(const fs::path& relative, const fs::path& real) {
        if (!entered_.insert(real).second) {
            return;
        }
        std::error_code error;
        const std::vector<fs::directory_entry> entries = entries_of(root_ / relative, error);
        if (error) {
            walk_.unreadable.push_back(root_ / relative);
        }
        for (const fs::directory_entry& entry : entries) {
            const fs::path name = entry.path().filename();
            if (entry.is_symlink(error)) {
                follow(relative / name);
            } else if (!entry.is_directory(error)) {
                walk_.files.push_back(relative / name);
            } else if (!is_excluded(real / name)) {
                enter(relative / name, real / name);
            }
        }
    }

    void follow(const fs::path& link) {
        const fs::path target = real_path(root_ / link);
        const bool leaves = !is_inside(target, real_root_);
        if (is_excluded(target) || is_inside(real_root_, target)) {
            return;
        }
        const bool is_alias = !leaves && !is_hidden(target.lexically_relative(real_root_)) &&
                              (is_folder(target) || extension_of(target) == extension_of(link));
        if (is_alias) {
            // A folder within the root is reached under its own name.
            if (options_.aliases && !is_folder(target)) {
                walk_.files.push_back(link);
            }
        } else if (!options_.follow_links) {
            if (is_folder(target) || has_model_extension(link)) {
                walk_.links_left.push_back(root_ / link);
            }
        } else if (is_folder(target)) {
            enter(link, target);
        } else {
            walk_.files.push_back(link);
        }
    }

    bool is_excluded(const fs::path& real) const {
        return std::any_of(
            options_.excluded.begin(), options_.excluded.end(), [&](const fs::path& folder) {
                return is_inside(real, folder) &&
                       !(is_inside(real_root_, folder) && is_inside(real, real_root_));
            });
    }

    const fs::path& root_;
    fs::path real_root_;
    const WalkOptions& options_;
    std::set<fs::path> entered_;
    Walk walk_;
};

} // namespace

bool has_model_extension(const fs::path& path) {
    const std::string extension = extension_of(path);
    return is_patched(extension) || assimp_reads(extension);
}

Walk walk_folder(const fs::path& folder, const WalkOptions& options) {
    return Walker(folder, options).walk();
}

std::vector<fs::path> list_folder(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::path> names;
    for (const fs::directory_entry& entry : entries_of(folder, error)) {
        if (!entry.is_directory(error) &&
            (!entry.is_symlink(error) ||
             extension_of(real_path(entry.path())) == extension_of(entry.path()))) {
            names.push_back(entry.path().filename());
        }
    }
    return names;
}

std::optional<int> lod_of_file(const fs::path& file) {
    const std::optional<LodName> name = parse_lod_name(utf8(file.stem()));
    return name ? std::optional(name->level) : std::nullopt;
}

std::vector<std::vector<fs::path>> group_siblings(const std::vector<fs::path>& files) {
    const auto key_of = [](const fs::path& file, const std::string& stem) {
        return fmt::format("{}/{}/{}", utf8(file.parent_path()), stem, extension_of(file));
    };
    std::map<std::string, std::multimap<int, fs::path>> sets;
    std::vector<fs::path> plain;
    for (const fs::path& file : files) {
        if (const std::optional<LodName> name = parse_lod_name(utf8(file.stem()))) {
            sets[key_of(file, name->stem)].emplace(name->level, file);
        } else {
            plain.push_back(file);
        }
    }
    std::vector<std::vector<fs::path>> groups;
    for (const fs::path& file : plain) {
        const auto set = sets.find(key_of(file, fold_case(utf8(file.stem()))));
        if (set != sets.end() && !set->second.contains(0)) {
            set->second.emplace(0, file);
        } else {
            groups.push_back({file});
        }
    }
    for (const auto& set : sets) {
        groups.emplace_back();
        for (const auto& level : set.second) {
            groups.back().push_back(level.second);
        }
    }
    std::sort(groups.begin(), groups.end());
    return groups;
}

} // namespace leafwrap
