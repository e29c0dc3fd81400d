#pragma once

#include "leafwrap/core/edits.hpp"
#include "leafwrap/core/scene.hpp"

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace leafwrap {

/// Gives a reader the files that its document names, since formats open none themselves. The path
/// is UTF-8 with forward slashes, decoded, and relative to the document's folder unless the file
/// gave it whole. Nothing if there is no such file.
using SideFileReader = std::function<std::optional<Bytes>(const std::string& path)>;

/// A file that a document needs beside it. Paths are as SideFileReader takes them.
struct Reference {
    enum class Kind : std::uint8_t {
        buffer,   ///< Read into the document, which writes its own anew.
        direct,   ///< Named in the document, which can name another path for it.
        indirect, ///< Named in a side file (a texture in an MTL), which is only ever copied.
    };

    std::string path;
    Kind kind = Kind::direct;
};

struct WriteOptions {
    /// The output's extension in lower case, with its dot: it picks between .gltf and .glb.
    std::string extension;
    /// New paths for direct references, by their old ones.
    std::map<std::string, std::string> rebased;
    /// Gives the file name, beside the output, under which a .gltf's one buffer will be saved.
    std::function<std::string(const Rope& content)> name_buffer;
};

struct Written {
    Rope content;
    /// The name that WriteOptions::name_buffer gave, and its content. Empty if there is none.
    std::string buffer_name;
    Rope buffer;
    /// Sentences for the summary.
    std::vector<std::string> notes;
};

/// A parsed file that can be written again with edits, and with all else carried through.
class Document {
public:
    Document() = default;
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    virtual ~Document() = default;

    virtual const Scene& scene() const = 0;
    virtual std::vector<Reference> references() const = 0;
    /// With empty edits, the same extension and no path changed, gives the bytes that were read.
    virtual Written write(const Edits& edits, const WriteOptions& options) const = 0;
};

} // namespace leafwrap
