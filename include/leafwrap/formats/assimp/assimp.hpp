#pragma once

#include "leafwrap/formats/document.hpp"

#include <filesystem>
#include <span>
#include <string_view>

/// Assimp can abort, so it only ever runs in a child process of this program. Extensions are in
/// lower case, with their dot.
namespace leafwrap {

/// Whether the extension is a model's that Assimp reads. General ones (.xml, .zip, .raw) are not.
bool assimp_reads(std::string_view extension);
bool assimp_writes(std::string_view extension);
/// For messages: "glb, gltf, fbx, ...".
std::string assimp_targets();

/// A model on disk, and the folder outside which Assimp may open nothing.
struct ModelFile {
    std::filesystem::path path;
    std::filesystem::path root;
};

struct Conversion {
    ModelFile input;
    /// Of the output.
    std::string extension;
    /// The output's file name without its extension. A new MTL is named after it.
    std::string stem;
};

/// Converts a model, and gives a document that stands for it in every way: its references are the
/// textures, all direct and relative to the input's folder, and it writes the format asked for.
/// An OBJ's new MTL comes back as Written::buffer. Throws an input Error if Assimp fails or
/// crashes, and refuses a format that holds no vertex normals.
std::unique_ptr<Document> read_with_assimp(const Conversion& conversion);

/// One sentence on what a conversion to this format drops.
std::string conversion_losses(std::string_view extension);

struct Verification {
    enum class Outcome : std::uint8_t {
        agrees,
        differs,    ///< The asset has failed.
        unreadable, ///< Assimp cannot read this variant of the format: say so, and go on.
    };

    Outcome outcome = Outcome::agrees;
    /// For people, whatever the outcome.
    std::string message;
};

/// Reads a written file through Assimp and compares its normals with `baked`: apply(scene, edits).
Verification verify_with_assimp(const ModelFile& written, const Scene& baked);

/// The first argument of the child process.
constexpr std::string_view assimp_child_argument = "--assimp-child";

/// The child's whole work, given the UTF-8 arguments after the first. Gives its exit status.
int run_assimp_child(std::span<const std::string> arguments);

} // namespace leafwrap
