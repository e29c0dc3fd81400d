#include "leafwrap/assets/load.hpp"

#include "leafwrap/assets/side_files.hpp"
#include "leafwrap/assets/texture.hpp"
#include "leafwrap/formats/assimp/assimp.hpp"
#include "leafwrap/formats/open.hpp"

namespace leafwrap {
namespace {

using Route = AssetFile::Route;

std::unique_ptr<Document> open_patched(const AssetFile& file, const Bytes& bytes,
                                       const std::shared_ptr<InputLog>& log) {
    const std::string extension = extension_of(file.relative);
    return open_document(
        bytes, extension, [file, extension, log](const std::string& path) -> std::optional<Bytes> {
            const std::optional<SideFile> side = find_side_file(file, path, *log);
            if (!side) {
                return std::nullopt;
            }
            // A buffer's bytes go into the output, whereas an MTL is only looked at.
            if (is_gltf(extension) && !side->within_root) {
                fail(Error::Kind::refused,
                     "its buffer {} is hidden or lies outside the input's folder; move it beside "
                     "the model, or give a folder that holds both as INPUT",
                     path);
            }
            return about(file.input(), [&] { return log->read(side->path); });
        });
}

std::unique_ptr<Document> open_converted(const AssetFile& file, const Bytes& bytes,
                                         const std::shared_ptr<InputLog>& log) {
    // Assimp opens buffers and MTLs out of our sight. Our own reader tells the log of them.
    const std::string extension = extension_of(file.relative);
    if (extension == ".gltf" || extension == ".obj") {
        try {
            open_patched(file, bytes, log);
        } catch (const Error& error) {
            if (error.kind() != Error::Kind::input) {
                throw;
            }
        }
    }
    const bool written = file.route == Route::assimp && !file.output.empty();
    const fs::path real = real_path(file.input());
    const fs::path root = real_path(file.root);
    return read_with_assimp(
        {.input = {absolute_path(file.input()), is_inside(real, root) ? root : real.parent_path()},
         .extension = written ? extension_of(file.output) : ".glb",
         .stem = utf8((written ? file.output : file.relative).stem())});
}

std::shared_ptr<const Texture> load_texture(const AssetFile& file, const Image& image,
                                            InputLog& log) {
    if (!image.embedded.empty()) {
        return decode_texture(image.embedded);
    }
    const std::optional<SideFile> side = find_texture(file, image.path, log);
    if (!side || !side->within_root || !is_material_file(*side)) {
        return nullptr;
    }
    return decode_texture(log.read(side->path));
}

} // namespace

LoadedFile load_file(const AssetFile& file, const RawLayout* layout,
                     const std::shared_ptr<InputLog>& log) {
    LoadedFile loaded{
        .file = file, .modified = modified_time(file.input()), .bytes = log->read(file.input())};
    about(file.input(), [&] {
        if (file.route != Route::copy) {
            reject_placeholder(loaded.bytes);
        }
        switch (file.route) {
        case Route::patch:
            loaded.document = open_patched(file, loaded.bytes, log);
            break;
        case Route::raw:
            loaded.document = read_raw(loaded.bytes, *layout);
            break;
        case Route::assimp:
            loaded.document = open_converted(file, loaded.bytes, log);
            break;
        case Route::copy:
            // Read only to learn which textures go with it.
            try {
                const auto open =
                    is_patched(extension_of(file.relative)) ? open_patched : open_converted;
                loaded.document = open(file, loaded.bytes, log);
            } catch (const Error&) {
                loaded.document = nullptr;
            }
            break;
        }
    });
    return loaded;
}

Source make_source(const LoadedFile& loaded, const std::shared_ptr<InputLog>& log) {
    Source source{.name = utf8(loaded.file.relative.filename()),
                  .lod = loaded.file.lod,
                  .scene = loaded.document->scene()};
    using Decoded = std::shared_ptr<const Texture>;
    std::vector<Channel<Decoded>> textures;
    textures.reserve(source.scene.images.size());
    for (const Image& image : source.scene.images) {
        textures.emplace_back([file = loaded.file, image, log] {
            return Array<Decoded>{load_texture(file, image, *log)};
        });
    }
    source.texture = [textures](std::size_t image) { return textures.at(image).values()[0]; };
    return source;
}

std::vector<fs::path> files_named_by(const fs::path& path) {
    std::vector<fs::path> files;
    if (!is_patched(extension_of(path)) || !is_file(path)) {
        return files;
    }
    const AssetFile model{.root = path.parent_path(), .relative = path.filename()};
    const auto log = std::make_shared<InputLog>();
    try {
        for (const Reference& reference : load_file(model, nullptr, log).document->references()) {
            find_texture(model, reference.path, *log);
        }
    } catch (const Error&) {
        // A damaged buffer is still the model's own, and the log has its name by now.
        log->probe(path);
    }
    for (const auto& file : log->files()) {
        files.push_back(file.first);
    }
    return files;
}

Scene load_proxy(const fs::path& path, const std::shared_ptr<InputLog>& log) {
    const AssetFile file{.root = path.parent_path(),
                         .relative = path.filename(),
                         .route = is_patched(extension_of(path)) ? Route::patch : Route::assimp};
    return load_file(file, nullptr, log).document->scene();
}

} // namespace leafwrap
