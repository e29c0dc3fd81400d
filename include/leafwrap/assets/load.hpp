#pragma once

#include "leafwrap/assets/asset_file.hpp"
#include "leafwrap/assets/fingerprint.hpp"
#include "leafwrap/formats/raw/raw.hpp"

namespace leafwrap {

struct LoadedFile {
    AssetFile file;
    fs::file_time_type modified;
    Bytes bytes;
    /// Null only on the copy route, if the file cannot be read as a model.
    std::unique_ptr<Document> document;
};

/// Reads a model by its route; the raw one needs `layout`. Throws a FileError.
LoadedFile load_file(const AssetFile& file, const RawLayout* layout,
                     const std::shared_ptr<InputLog>& log);

/// A loaded file as the pipeline takes it. Its textures are decoded on first use.
Source make_source(const LoadedFile& loaded, const std::shared_ptr<InputLog>& log);

/// The files that the model at `path` names. None if it is missing or cannot be read.
std::vector<fs::path> files_named_by(const fs::path& path);

/// An artist's proxy mesh, in any format. Throws a FileError.
Scene load_proxy(const fs::path& path, const std::shared_ptr<InputLog>& log);

} // namespace leafwrap
