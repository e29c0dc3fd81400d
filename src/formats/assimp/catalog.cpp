#include "catalog.hpp"

#include "leafwrap/formats/assimp/assimp.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace leafwrap {
namespace assimp {
namespace {

constexpr std::string_view gltf_drops = "quads (they become triangles) and channel names";
constexpr std::string_view dump_drops = "quads (they become triangles) and the stamp";

constexpr std::array<Exporter, 14> exporters{{
    {".glb", "glb2", true, gltf_drops},
    {".gltf", "glb2", true, gltf_drops},
    {".fbx", "fbx", true, "most material settings; a mesh of several materials is split"},
    {".obj", "obj", false,
     "the node tree, skins, animation, tangents, vertex colours, further UV sets and embedded "
     "textures"},
    {".dae", "collada", true,
     "quads (they become triangles), tangents, embedded textures and the stamp"},
    {".ply", "ply", false,
     "all but one mesh of triangles with normals, one UV set and one colour set"},
    {".x", "x", false, "all but triangles with normals, one UV set, colours and plain materials"},
    {".assbin", "assbin", true, dump_drops},
    {".assxml", "assxml", true, dump_drops},
    {".json", "assjson", true, dump_drops},
    {".3ds"},
    {".3mf"},
    {".stl"},
    {".stp"},
}};

/// A list of our own, so that a folder's models are the same with every version of Assimp.
constexpr auto model_extensions = std::to_array<std::string_view>(
    {".3d",  ".3ds", ".3mf", ".ac",  ".ac3d", ".amf",     ".ase", ".assbin", ".b3d",  ".blend",
     ".cob", ".dae", ".dxf", ".fbx", ".glb",  ".gltf",    ".hmp", ".ifc",    ".iqm",  ".irrmesh",
     ".lwo", ".lws", ".lxo", ".md2", ".md3",  ".md5mesh", ".mdc", ".mdl",    ".mesh", ".ms3d",
     ".ndo", ".nff", ".obj", ".off", ".ogex", ".ply",     ".pmx", ".q3o",    ".q3s",  ".sib",
     ".smd", ".stl", ".ter", ".x",   ".x3d",  ".xgl",     ".zae", ".zgl"});

} // namespace

const Exporter* find_exporter(std::string_view extension) {
    const auto* found = std::find_if(exporters.begin(), exporters.end(), [&](const Exporter& one) {
        return one.extension == extension;
    });
    return found == exporters.end() ? nullptr : found;
}

} // namespace assimp

bool assimp_reads(std::string_view extension) {
    return std::find(assimp::model_extensions.begin(), assimp::model_extensions.end(), extension) !=
           assimp::model_extensions.end();
}

bool assimp_writes(std::string_view extension) {
    return assimp::find_exporter(extension) != nullptr;
}

std::string assimp_targets() {
    std::vector<std::string_view> names;
    for (const assimp::Exporter& exporter : assimp::exporters) {
        if (exporter.id != nullptr) {
            names.push_back(exporter.extension.substr(1));
        }
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

std::string conversion_losses(std::string_view extension) {
    const assimp::Exporter* exporter = assimp::find_exporter(extension);
    assert(exporter != nullptr);
    return fmt::format("Assimp drops LOD groups, user properties, extras and extensions, and its "
                       "{} also drops {}",
                       extension, exporter->drops);
}

} // namespace leafwrap
