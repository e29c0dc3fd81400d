#include "leafwrap/assets/fingerprint.hpp"

#include "leafwrap/core/digest.hpp"
#include "leafwrap/core/parallel.hpp"
#include "leafwrap/core/platform.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace leafwrap {

std::string fingerprint(const Rope& content) {
    std::vector<std::size_t> starts{0};
    for (const Bytes& piece : content) {
        starts.push_back(starts.back() + piece.size());
    }
    const auto hash_block = [&](std::size_t at, std::size_t end) -> std::uint64_t {
        XXH3_state_t state{};
        XXH3_64bits_reset(&state);
        std::size_t piece = std::upper_bound(starts.begin(), starts.end(), at) - starts.begin() - 1;
        for (; at < end; ++piece) {
            const std::string_view bytes =
                as_text(content[piece]).substr(at - starts[piece], end - at);
            XXH3_64bits_update(&state, bytes.data(), bytes.size());
            platform::release_pages(bytes);
            at += bytes.size();
        }
        return XXH3_64bits_digest(&state);
    };
    // In blocks, so that every core can take some of a large file.
    constexpr std::size_t block = 4 << 20;
    Digest digest;
    for (const std::uint64_t hash : parallel_runs(starts.back(), block, hash_block)) {
        digest.add(hash);
    }
    return digest.hex();
}

bool file_holds(const fs::path& path, const Rope& content) {
    std::error_code error;
    if (fs::file_size(path, error) != byte_count(content) || error) {
        return false;
    }
    const Bytes stored = about(path, [&] { return platform::read_file(path); });
    std::string_view rest = as_text(stored);
    for (const Bytes& piece : content) {
        if (!rest.starts_with(as_text(piece))) {
            return false;
        }
        platform::release_pages(rest.substr(0, piece.size()));
        platform::release_pages(as_text(piece));
        rest.remove_prefix(piece.size());
    }
    return rest.empty();
}

std::string Fingerprints::of(const fs::path& path, const std::optional<Bytes>& content) {
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = known_.find(path.native()); found != known_.end()) {
            return found->second;
        }
    }
    std::string value;
    try {
        value = fingerprint({content ? *content : platform::read_file(path)});
    } catch (const Error&) {
        value = absent_file;
    }
    const std::scoped_lock lock(mutex_);
    return known_.emplace(path.native(), value).first->second;
}

Bytes InputLog::read(const fs::path& path) {
    Bytes content = about(path, [&] { return platform::read_file(path); });
    std::string value =
        fingerprints_ != nullptr ? fingerprints_->of(path, content) : std::string(present_file);
    const std::scoped_lock lock(mutex_);
    files_[path] = std::move(value);
    return content;
}

bool InputLog::probe(const fs::path& path) {
    const bool found = is_file(path);
    const std::scoped_lock lock(mutex_);
    files_.emplace(path, found ? present_file : absent_file);
    return found;
}

std::map<fs::path, std::string> InputLog::files() const {
    const std::scoped_lock lock(mutex_);
    return files_;
}

bool InputLog::includes(const fs::path& path) const {
    const std::scoped_lock lock(mutex_);
    return is_file(path) && std::any_of(files_.begin(), files_.end(), [&](const auto& file) {
               return is_same_file(file.first, path);
           });
}

} // namespace leafwrap
