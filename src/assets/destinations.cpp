#include "leafwrap/assets/save.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

constexpr std::size_t fingerprint_digits = 16;

/// Removes each "STEM.0123456789abcdef.bin" that still matches the fingerprint in its name, which
/// makes it ours, unless a .gltf beside it has that name. Hex digits are never escaped.
void remove_unread_buffers(const fs::path& folder, const std::set<fs::path>& stems) {
    const platform::Lock lock = platform::lock_folder(folder, platform::Wait::yes);
    std::vector<fs::path> models;
    std::multimap<std::string, fs::path> buffers;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const fs::path& path = entry.path();
        const std::string suffix = utf8(path.stem().extension());
        if (extension_of(path) == ".gltf") {
            models.push_back(path);
        } else if (path.extension() == ".bin" && suffix.size() == fingerprint_digits + 1 &&
                   stems.contains(path.stem().stem())) {
            buffers.emplace(suffix.substr(1), path);
        }
    }
    for (auto model = models.begin(); model != models.end() && !buffers.empty(); ++model) {
        const Bytes bytes = platform::read_file(*model);
        const std::string_view text = as_text(bytes);
        for (std::size_t at = text.find(".bin", fingerprint_digits); at != std::string_view::npos;
             at = text.find(".bin", at + 1)) {
            buffers.erase(std::string(text.substr(at - fingerprint_digits, fingerprint_digits)));
        }
    }
    for (const auto& [name, buffer] : buffers) {
        if (Fingerprints().of(buffer) == name) {
            fs::remove(buffer);
        }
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
    for (const fs::path& model : plan.rebuffered) {
        rebuffered_[absolute_path(model.parent_path())].insert(model.stem());
    }
}

void Destinations::remove_superseded() {
    for (const auto& [folder, stems] : std::exchange(rebuffered_, {})) {
        try {
            remove_unread_buffers(folder, stems);
        } catch (const std::runtime_error&) {
            // A file that we cannot read may need any of them, so they stay.
            continue;
        }
    }
}

} // namespace leafwrap
