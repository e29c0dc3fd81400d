#pragma once

#include "leafwrap/assets/asset_file.hpp"
#include "leafwrap/assets/fingerprint.hpp"

namespace leafwrap {

/// An existing file that a model names.
struct SideFile {
    fs::path path;
    /// Its place below the model's root. Empty if the reference is absolute or climbs out.
    fs::path relative;
    /// With all links followed it lies under the root or the model's real folder, and not in a
    /// dot-folder or dot-file. Only then may its bytes reach an output.
    bool within_root = false;
};

/// Follows a reference as it is written. Nothing if there is no such file.
std::optional<SideFile> find_side_file(const AssetFile& model, const std::string& reference,
                                       InputLog& log);

/// The same, but then tries the bare name beside the model, as importers do: exporters often store
/// a texture's path on the artist's machine.
std::optional<SideFile> find_texture(const AssetFile& model, const std::string& reference,
                                     InputLog& log);

/// Whether both the file's name and the name that it links to are an image's or an MTL's.
bool is_material_file(const SideFile& file);

} // namespace leafwrap
