#include "leafwrap/assets/save.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

constexpr std::size_t fingerprint_digits = 16;

/// The fingerprint in "oak.0123456789abcdef.bin", if the file still matches it. Such a file is
/// ours.
std::optional<std::string> own_fingerprint(const fs::path& buffer) {
    const std::string suffix = utf8(buffer.stem().extension());
    if (suffix.size() == fingerprint_digits + 1 && suffix.substr(1) == Fingerprints().of(buffer)) {
        return suffix.substr(1);
    }
    return std::nullopt;
}

/// Drops the buffers that a .gltf names. Hex digits are never escaped, so its text is enough.
void spare_those_named(std::string_view text,
                       std::multimap<std::string, fs::path, std::less<>>& buffers) {
    for (std::size_t at = text.find(".bin", fingerprint_digits); at != std::string_view::npos;
         at = text.find(".bin", at + 1)) {
        buffers.erase(std::string(text.substr(at - fingerprint_digits, fingerprint_digits)));
    }
}

} // namespace

fs::path Destinations::claim(const fs::path& target, const fs::path& source) {
    const std::scoped_lock lock(mutex_);
    return claims_.emplace(target, source).first->second;
}

fs::path Destinations::earlier_source(const fs::path& target) const {
    const fs::path earlier = history_(target);
    return is_file(earlier) ? earlier : fs::path();
}

bool Destinations::is_read_by_stranger(const fs::path& buffer, const fs::path& model) {
    const fs::path folder = absolute_path(model.parent_path());
    const std::scoped_lock lock(mutex_);
    const auto [readers, is_new] = readers_.try_emplace(folder);
    std::error_code error;
    for (fs::directory_iterator next(folder, error), end; is_new && !error && next != end;
         next.increment(error)) {
        if (extension_of(next->path()) == ".gltf" && history_(next->path()).empty()) {
            for (const fs::path& file : files_named_by(next->path())) {
                readers->second.emplace(real_path(file), next->path().filename());
            }
        }
    }
    const auto [first, last] = readers->second.equal_range(real_path(buffer));
    return std::any_of(first, last,
                       [&](const auto& each) { return each.second != model.filename(); });
}

bool Destinations::is_settled(const fs::path& target) const {
    const std::scoped_lock lock(mutex_);
    return settled_.contains(target);
}

void Destinations::commit(const SavePlan& plan, bool rewrite) {
    std::vector<NewFile> files;
    for (const Output& output : plan.outputs) {
        if (output.differs || (rewrite && !output.is_copy)) {
            files.push_back(output.file);
        }
    }
    write_together(files);

    const std::scoped_lock lock(mutex_);
    for (const Output& output : plan.outputs) {
        if (output.is_copy) {
            settled_.insert(output.file.path);
        }
    }
    for (const fs::path& buffer : plan.superseded) {
        if (const std::optional<std::string> name = own_fingerprint(buffer)) {
            superseded_[absolute_path(buffer.parent_path())].emplace(*name, buffer);
        }
    }
}

void Destinations::remove_superseded() {
    for (auto& [folder, buffers] : std::exchange(superseded_, {})) {
        try {
            for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
                if (extension_of(entry.path()) == ".gltf") {
                    spare_those_named(as_text(platform::read_file(entry.path())), buffers);
                }
            }
            for (const auto& buffer : buffers) {
                fs::remove(buffer.second);
            }
        } catch (const std::runtime_error&) {
            // A file that we cannot read may need any of them, so they stay.
            continue;
        }
    }
}

} // namespace leafwrap
