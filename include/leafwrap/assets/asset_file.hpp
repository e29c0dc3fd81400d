#pragma once

#include "leafwrap/assets/paths.hpp"

#include <cstdint>
#include <optional>

namespace leafwrap {

/// One model file of an asset: where it is, where it goes, and by which way.
struct AssetFile {
    enum class Route : std::uint8_t {
        patch,  ///< Our own reader and writer.
        raw,    ///< Patched through a layout.
        assimp, ///< Converted, and then patched.
        copy,   ///< Not baked: a rule skips it, or only Assimp reads it and may not write.
    };

    /// The folder that was named, or a named file's own. Nothing outside it is copied or embedded.
    fs::path root;
    fs::path relative;
    /// The level that its name gives.
    std::optional<int> lod;
    Route route = Route::patch;

    /// Empty if the file is only read. In place, it is the input.
    fs::path output;
    /// Stands to the output as `root` does to the input. Nothing is written outside it.
    fs::path output_root;
    /// Found in a folder, rather than named.
    bool in_folder = false;

    fs::path input() const { return root / relative; }
    bool in_place() const { return output == input(); }
};

} // namespace leafwrap
