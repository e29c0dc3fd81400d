#include "pictures.hpp"

#include "leafwrap/core/base64.hpp"

// A Texture names its file twice, by a relative and a whole path, and so does the Video below it,
// which may also hold the file's bytes.

namespace leafwrap::fbx {
namespace {

/// Most portable first. Textures and Videos spell the last differently.
constexpr std::array<std::string_view, 3> path_records = {"RelativeFilename", "FileName",
                                                          "Filename"};

std::string with_slashes(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return path;
}

std::string path_of(const Object& object) {
    for (const std::string_view name : path_records) {
        if (const std::string path = (*object.record)[name].text(); !path.empty()) {
            return with_slashes(path);
        }
    }
    return {};
}

/// ASCII files hold it in base64, in any number of strings.
Bytes content_of(const Object& video) {
    Rope pieces;
    for (const Value& value : (*video.record)["Content"].values) {
        pieces.push_back(value.type == Value::quoted
                             ? from_base64(as_text(value.data)).value_or(Bytes())
                             : value.data);
    }
    return flatten(pieces);
}

void rebase_value(Record& record, std::size_t index,
                  const std::map<std::string, std::string>& rebased) {
    const std::string stored = record.text(index);
    const auto found = rebased.find(with_slashes(stored));
    if (found == rebased.end()) {
        return;
    }
    std::string path = found->second;
    if (stored.find('\\') != std::string::npos) {
        std::ranges::replace(path, '/', '\\');
    }
    record.set(index, text_value(std::move(path)));
}

} // namespace

Pictures read_pictures(const Objects& objects) {
    // Of several Videos of one file, only the first need hold its bytes.
    std::map<std::string, Bytes> embedded;
    const auto key_of = [](const Object& object) {
        const std::string path = path_of(object);
        return path.empty() ? '\n' + std::to_string(object.index) : path;
    };
    for (const Object* video : objects.of_type("Video")) {
        if (Bytes content = content_of(*video); !content.empty()) {
            embedded.emplace(key_of(*video), std::move(content));
        }
    }

    Pictures pictures;
    std::map<std::string, std::size_t> listed;
    for (const Object* texture : objects.of_type("Texture")) {
        const Object* named = texture;
        for (const Object* video : texture->children_of_type("Video")) {
            if (embedded.contains(key_of(*video)) || path_of(*named).empty()) {
                named = video;
            }
        }
        const auto content = embedded.find(key_of(*named));
        const Image image{path_of(*named), content == embedded.end() ? Bytes() : content->second};
        if (image.path.empty() && image.embedded.empty()) {
            continue;
        }
        const auto [entry, is_new] = listed.emplace(key_of(*named), pictures.images.size());
        pictures.of_texture[texture->index] = entry->second;
        if (is_new) {
            pictures.images.push_back(image);
        }
        if (is_new && image.embedded.empty()) {
            pictures.references.push_back({image.path});
        }
    }
    return pictures;
}

void rebase_pictures(Record& objects, const std::map<std::string, std::string>& rebased) {
    for (Record& object : objects.children) {
        if (object.name != "Texture" && object.name != "Video") {
            continue;
        }
        for (Record& record : object.children) {
            if (std::ranges::count(path_records, record.name) > 0) {
                rebase_value(record, 0, rebased);
            }
            for (Record& property : record.children) {
                if (property.text() == "Path" || property.text() == "RelPath") {
                    rebase_value(property, Properties::value_at, rebased);
                }
            }
        }
    }
}

} // namespace leafwrap::fbx
