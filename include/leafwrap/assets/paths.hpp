#pragma once

#include "leafwrap/core/error.hpp"

#include <filesystem>
#include <string>
#include <string_view>

/// Questions about paths. None throws for a file that is missing or out of reach, and an empty
/// path stands for the current folder.
namespace leafwrap {

namespace fs = std::filesystem;

/// With forward slashes.
std::string utf8(const fs::path& path);
fs::path from_utf8(std::string_view text);

/// In lower case, with its dot.
std::string extension_of(const fs::path& path);

/// Absolute, with no `.` or `..`, and with links left as they are.
fs::path absolute_path(const fs::path& path);
/// The same, with links followed as far as the path exists.
fs::path real_path(const fs::path& path);

/// The real path of a link, and any other path as it is.
fs::path behind_link(const fs::path& path);

/// Whether `path` is `folder` or lies below it, going by their spelling.
bool is_inside(const fs::path& path, const fs::path& folder);
/// Whether any part of a relative path starts with a dot.
bool is_hidden(const fs::path& relative);

bool is_file(const fs::path& path);
bool is_folder(const fs::path& path);
bool is_same_file(const fs::path& a, const fs::path& b);
fs::file_time_type modified_time(const fs::path& path);

/// An Error whose message starts with the file that it is about.
class FileError : public Error {
public:
    FileError(const fs::path& path, Kind kind, std::string_view message)
        : Error(kind, fmt::format("{}: {}", utf8(path), message)) {}
};

/// Throws the exception that is being handled as a FileError about `path`, unless it is one.
[[noreturn]] void rethrow_about(const fs::path& path);

/// Gives `work()`. Whatever it throws becomes a FileError.
template <class Work>
auto about(const fs::path& path, const Work& work) {
    try {
        return work();
    } catch (...) {
        rethrow_about(path);
    }
}

} // namespace leafwrap
