#include "catalog.hpp"
#include "leafwrap/core/error.hpp"
#include "leafwrap/formats/fbx/fbx.hpp"
#include "leafwrap/formats/gltf/gltf.hpp"
#include "leafwrap/formats/open.hpp"
#include "ply.hpp"
#include "protocol.hpp"
#include "reach.hpp"
#include "restore.hpp"

#include <algorithm>

namespace leafwrap {
namespace assimp {
namespace {

/// Of the model's diagonal, or of its distance from the origin: Assimp's transforms are floats.
constexpr double size_tolerance = 1e-3;
constexpr double place_tolerance = 1e-5;

Extent measure(const Scene& scene) {
    Extent extent;
    for (const Part& part : scene.parts) {
        const Mesh& mesh = scene.meshes[part.mesh];
        extent.triangles += mesh.triangles.size();
        for (const std::uint32_t vertex : mesh.triangles.as<std::uint32_t>()) {
            extent.box.extend(part.to_scene * mesh.positions[vertex].cast<double>());
        }
    }
    return extent;
}

SideFileReader side_files_of(const ModelFile& input) {
    return [input](const std::string& path) -> std::optional<Bytes> {
        const std::filesystem::path file = input.path.parent_path() / text_path(path);
        return in_reach(input, file) ? std::optional(platform::read_file(file)) : std::nullopt;
    };
}

/// What our own reader finds in the input. Nothing if it reads no such file.
std::optional<Extent> measure_input(const ModelFile& input) {
    const std::string extension = extension_of(input);
    if (!is_patched(extension)) {
        return std::nullopt;
    }
    const Bytes bytes = platform::read_file(input.path);
    return measure(open_document(bytes, extension, side_files_of(input))->scene());
}

Reply export_carrier(const ModelFile& input, const std::string& extension) {
    const Bytes bytes = platform::read_file(input.path);
    if (is_gltf(extension_of(input))) {
        // Assimp takes quantized data for floats, and reads no compressed data.
        return ask_child({.extension = extension}, {plain_glb(bytes, side_files_of(input))});
    }
    if (extension_of(input) == ".ply") {
        check_ply_length(as_text(bytes));
    }
    return ask_child({input, extension});
}

[[noreturn]] void refuse_conversion(std::string_view cause) {
    fail(Error::Kind::refused,
         "Assimp {}; bake it in its own format, or convert it with another tool", cause);
}

/// Assimp reports no error when it loses a LOD or an instance, or misplaces a node.
void check_extent(const Extent& expected, const Extent& found, bool skinned) {
    if (found.triangles != expected.triangles) {
        refuse_conversion(fmt::format("would turn its {} triangles into {}", expected.triangles,
                                      found.triangles));
    }
    if (expected.triangles == 0 || skinned) {
        return;
    }
    const double slack = size_tolerance * expected.box.diagonal().norm() +
                         place_tolerance * expected.box.center().norm();
    if ((found.box.min() - expected.box.min()).norm() > slack ||
        (found.box.max() - expected.box.max()).norm() > slack) {
        refuse_conversion("would move or resize a part of it");
    }
}

/// Assimp's MTL statements have no options, so a texture's path is all after the first space.
Bytes rebase_mtl(std::string_view mtl, const std::map<std::string, std::string>& rebased) {
    std::string result;
    while (!mtl.empty()) {
        const std::string_view line = mtl.substr(0, mtl.find('\n'));
        const std::size_t start = line.find(' ') + 1;
        const auto found = rebased.find(std::string(line.substr(start)));
        const bool moves = found != rebased.end() && !line.starts_with("newmtl");
        result.append(line.substr(0, start))
            .append(moves ? found->second : line.substr(start))
            .append("\n");
        mtl.remove_prefix(std::min(mtl.size(), line.size() + 1));
    }
    return to_bytes(std::move(result));
}

/// Assimp writes a carrier, which is the output's format if we can patch that, and else a GLB.
/// Edits go into the carrier, which a second child converts onward where it must.
class ConvertedDocument final : public Document {
public:
    explicit ConvertedDocument(Conversion conversion)
        : conversion_(std::move(conversion)),
          carrier_extension_(conversion_.extension == ".fbx" || conversion_.extension == ".obj"
                                 ? conversion_.extension
                                 : ".glb") {
        const std::optional<Extent> own_reading = measure_input(conversion_.input);
        const Reply reply = export_carrier(conversion_.input, carrier_extension_);
        mtl_ = reply.mtl;
        open_carrier(reply);
        check_extent(own_reading.value_or(reply.extent), measure(carrier_->scene()), reply.skinned);
        scene_ = carrier_->scene();
        scene_.stamp.clear();
        if (!is_patched(conversion_.extension)) {
            scene_.format.name = conversion_.extension;
            scene_.format.states_sidedness = false;
            scene_.format.adds_channels = false;
            scene_.format.holds_stamp = false;
        }
    }

    const Scene& scene() const override { return scene_; }

    std::vector<Reference> references() const override {
        std::vector<Reference> textures;
        for (const Reference& reference : carrier_->references()) {
            if (reference.path != mtl_name_ && conversion_.extension != ".ply") {
                textures.push_back({reference.path, Reference::Kind::direct});
            }
        }
        return textures;
    }

    Written write(const Edits& edits, const WriteOptions& options) const override {
        if (carrier_extension_ == ".obj") {
            const std::string name = conversion_.stem + ".mtl";
            return {carrier_->write(edits, {".obj", {{mtl_name_, name}}}).content,
                    name,
                    {rebase_mtl(as_text(mtl_), options.rebased)}};
        }
        if (is_patched(conversion_.extension)) {
            return carrier_->write(edits, options);
        }
        const Written glb = carrier_->write(edits, {".glb", options.rebased});
        return {.content = {ask_child({.extension = conversion_.extension}, glb.content).file}};
    }

private:
    void open_carrier(const Reply& reply) {
        const auto open = [&](const Bytes& bytes) {
            return open_document(bytes, carrier_extension_, [&](const std::string& path) {
                mtl_name_ = path;
                return std::optional(mtl_);
            });
        };
        try {
            carrier_ = open(carrier_extension_ == ".fbx" ? repair_fbx(reply.file) : reply.file);
            const Edits restored = restore_channels(carrier_->scene(), reply.meshes);
            if (!restored.empty()) {
                carrier_ = open(flatten(carrier_->write(restored, {carrier_extension_}).content));
            }
        } catch (const Error& error) {
            throw Error(error.kind(), fmt::format("as Assimp converts it: {}", error.what()));
        }
    }

    Conversion conversion_;
    std::string carrier_extension_;
    std::unique_ptr<Document> carrier_;
    Scene scene_;
    /// An OBJ carrier's MTL, and its name there.
    Bytes mtl_;
    std::string mtl_name_;
};

} // namespace
} // namespace assimp

std::unique_ptr<Document> read_with_assimp(const Conversion& conversion) {
    const assimp::Exporter* exporter = assimp::find_exporter(conversion.extension);
    if (exporter == nullptr || exporter->id == nullptr) {
        fail(Error::Kind::refused, "a {} file cannot hold the baked normals; convert to one of {}",
             conversion.extension, assimp_targets());
    }
    return std::make_unique<assimp::ConvertedDocument>(conversion);
}

} // namespace leafwrap
