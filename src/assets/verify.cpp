#include "leafwrap/assets/verify.hpp"

#include "leafwrap/assets/staging.hpp"
#include "leafwrap/formats/assimp/assimp.hpp"

namespace leafwrap {

std::string verify_file(const LoadedFile& loaded, const Edits& edits) {
    if (loaded.file.route == AssetFile::Route::raw) {
        return "not verified: Assimp cannot read a raw layout";
    }
    const std::string extension = extension_of(loaded.file.output);
    const Written written = loaded.document->write(
        edits, {.extension = extension, .name_buffer = [](const Rope&) { return "model.bin"; }});
    const StagingFolder folder(fs::temp_directory_path());
    const fs::path model = folder.path() / ("model" + extension);
    platform::create_file(model, written.content);
    if (!written.buffer_name.empty()) {
        platform::create_file(folder.path() / from_utf8(written.buffer_name), written.buffer);
    }
    const Verification verdict =
        verify_with_assimp({model, folder.path()}, apply(loaded.document->scene(), edits));
    if (verdict.outcome == Verification::Outcome::differs) {
        throw Error(Error::Kind::output, verdict.message);
    }
    return verdict.message;
}

} // namespace leafwrap
