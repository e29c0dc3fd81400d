#include "leafwrap/assets/side_files.hpp"

#include <algorithm>
#include <array>

namespace leafwrap {
namespace {

bool is_visible_in(const fs::path& real, const fs::path& folder) {
    return is_inside(real, folder) && !is_hidden(real.lexically_relative(folder));
}

bool has_material_extension(const fs::path& path) {
    static constexpr std::array<std::string_view, 26> extensions{
        ".mtl", ".png", ".jpg",  ".jpeg", ".tga", ".bmp",  ".tif", ".tiff", ".psd",
        ".gif", ".dds", ".webp", ".avif", ".ktx", ".ktx2", ".exr", ".hdr",  ".basis",
        ".tx",  ".iff", ".pic",  ".pict", ".ppm", ".pgm",  ".jp2", ".rgb"};
    return std::find(extensions.begin(), extensions.end(), extension_of(path)) != extensions.end();
}

} // namespace

std::optional<SideFile> find_side_file(const AssetFile& model, const std::string& reference,
                                       InputLog& log) {
    // The system would stop at a NUL, and open another file than the one that we judged.
    if (reference.empty() || reference.find('\0') != std::string::npos) {
        return std::nullopt;
    }
    const fs::path written = from_utf8(reference);
    SideFile file{.path = model.input().parent_path() / written};
    if (!log.probe(file.path)) {
        return std::nullopt;
    }
    const fs::path relative = (model.relative.parent_path() / written).lexically_normal();
    if (!relative.has_root_path() && !is_hidden(relative)) {
        file.relative = relative;
    }
    const fs::path real = real_path(file.path);
    file.within_root = is_visible_in(real, real_path(model.root)) ||
                       is_visible_in(real, real_path(model.input()).parent_path());
    return file;
}

std::optional<SideFile> find_texture(const AssetFile& model, const std::string& reference,
                                     InputLog& log) {
    std::optional<SideFile> file = find_side_file(model, reference, log);
    return file ? file : find_side_file(model, utf8(from_utf8(reference).filename()), log);
}

bool is_material_file(const SideFile& file) {
    return has_material_extension(file.path) && has_material_extension(real_path(file.path));
}

} // namespace leafwrap
