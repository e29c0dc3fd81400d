#pragma once

#include "leafwrap/assets/paths.hpp"
#include "leafwrap/core/array.hpp"

#include <map>
#include <mutex>
#include <optional>

namespace leafwrap {

/// Sixteen hex digits for a content, however it is cut into pieces.
std::string fingerprint(const Rope& content);

/// Whether the file at `path` holds exactly this.
bool file_holds(const fs::path& path, const Rope& content);

/// What stands for a file that is not there, and for one of which only the presence matters.
constexpr std::string_view absent_file = "absent";
constexpr std::string_view present_file = "present";

/// The fingerprints of one run's files, each taken once: many assets share a texture.
class Fingerprints {
public:
    /// `content` saves reading the file. A file that cannot be read counts as absent.
    std::string of(const fs::path& path, const std::optional<Bytes>& content = {});

private:
    std::mutex mutex_;
    std::map<fs::path::string_type, std::string> known_;
};

/// Reads one asset's files and remembers which, for the cache and the depfile. Thread-safe.
class InputLog {
public:
    /// Without `fingerprints`, files are only noted as present or absent.
    explicit InputLog(Fingerprints* fingerprints = nullptr) : fingerprints_(fingerprints) {}

    /// Throws a FileError.
    Bytes read(const fs::path& path);
    /// Whether there is such a file.
    bool probe(const fs::path& path);

    /// Each file's fingerprint.
    std::map<fs::path, std::string> files() const;
    bool includes(const fs::path& path) const;

private:
    Fingerprints* fingerprints_;
    mutable std::mutex mutex_;
    std::map<fs::path, std::string> files_;
};

} // namespace leafwrap
