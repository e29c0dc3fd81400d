#include "reach.hpp"

#include "leafwrap/core/glob.hpp"

#include <algorithm>

namespace leafwrap::assimp {

namespace fs = std::filesystem;

std::string path_text(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

fs::path text_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string extension_of(const ModelFile& model) {
    return fold_case(path_text(model.path.extension()));
}

bool in_reach(const ModelFile& model, const fs::path& file) {
    std::error_code error;
    const fs::path real = fs::canonical(file, error);
    if (error || model.path.empty() || !fs::is_regular_file(real, error)) {
        return false;
    }
    if (real == fs::canonical(model.path, error)) {
        return true;
    }
    const fs::path below = real.lexically_relative(fs::canonical(model.root, error));
    return !error && !below.empty() &&
           std::none_of(below.begin(), below.end(),
                        [](const fs::path& part) { return part.native().starts_with('.'); });
}

} // namespace leafwrap::assimp
