#include "leafwrap/assets/paths.hpp"

#include "leafwrap/core/glob.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

fs::path without_final_slash(const fs::path& path) {
    return path.has_filename() ? path : path.parent_path();
}

} // namespace

std::string utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

fs::path from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string extension_of(const fs::path& path) { return fold_case(utf8(path.extension())); }

fs::path absolute_path(const fs::path& path) {
    return without_final_slash(fs::absolute(path.empty() ? "." : path).lexically_normal());
}

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path), error);
    return error ? absolute_path(path) : without_final_slash(real);
}

fs::path behind_link(const fs::path& path) {
    std::error_code error;
    return fs::is_symlink(path, error) ? real_path(path) : path;
}

bool is_inside(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

bool is_hidden(const fs::path& relative) {
    return std::any_of(relative.begin(), relative.end(),
                       [](const fs::path& part) { return part.native().starts_with('.'); });
}

bool is_file(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error);
}

bool is_folder(const fs::path& path) {
    std::error_code error;
    return path.empty() || fs::is_directory(path, error);
}

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code error;
    return fs::equivalent(a, b, error);
}

fs::file_time_type modified_time(const fs::path& path) {
    std::error_code error;
    return fs::last_write_time(path, error);
}

void rethrow_about(const fs::path& path) {
    try {
        throw;
    } catch (const FileError&) {
        throw;
    } catch (const Error& error) {
        throw FileError(path, error.kind(), error.what());
    } catch (const fs::filesystem_error& error) {
        throw FileError(
            path, Error::Kind::output,
            fmt::format(
                "cannot be written ({}); check the path, its permissions and the free space",
                error.code().message()));
    } catch (const std::bad_alloc&) {
        throw FileError(path, Error::Kind::limit,
                        "memory ran out; try --jobs 1, or a machine with more");
    } catch (const std::exception& error) {
        throw FileError(path, Error::Kind::input,
                        fmt::format("unexpected failure ({}); please report it", error.what()));
    }
}

} // namespace leafwrap
