#include "leafwrap/formats/open.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/formats/fbx/fbx.hpp"
#include "leafwrap/formats/gltf/gltf.hpp"
#include "leafwrap/formats/obj/obj.hpp"

namespace leafwrap {
namespace {

bool is_lfs_pointer(const Bytes& bytes) {
    return as_text(bytes).starts_with("version https://git-lfs.");
}

} // namespace

bool is_gltf(std::string_view extension) { return extension == ".gltf" || extension == ".glb"; }

bool is_patched(std::string_view extension) {
    return is_gltf(extension) || extension == ".fbx" || extension == ".obj";
}

void reject_placeholder(const Bytes& bytes) {
    if (bytes.empty()) {
        fail(Error::Kind::input, "is empty; export it again");
    }
    if (is_lfs_pointer(bytes)) {
        fail(Error::Kind::input, "is a Git LFS pointer, not the model; run `git lfs pull`");
    }
}

std::unique_ptr<Document> open_document(const Bytes& bytes, std::string_view extension,
                                        const SideFileReader& side_files) {
    assert(is_patched(extension));
    reject_placeholder(bytes);
    const SideFileReader real_side_files = [side_files](const std::string& path) {
        std::optional<Bytes> found = side_files(path);
        if (found && is_lfs_pointer(*found)) {
            fail(Error::Kind::input, "its side file {} is a Git LFS pointer; run `git lfs pull`",
                 path);
        }
        return found;
    };
    if (is_gltf(extension)) {
        return read_gltf(bytes, real_side_files);
    }
    return extension == ".fbx" ? read_fbx(bytes) : read_obj(bytes, real_side_files);
}

} // namespace leafwrap
