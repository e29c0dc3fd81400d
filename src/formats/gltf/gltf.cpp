#include "leafwrap/formats/gltf/gltf.hpp"

#include "edit.hpp"
#include "read_scene.hpp"
#include "uri.hpp"

#include <algorithm>
#include <set>

namespace leafwrap {
namespace gltf {
namespace {

/// Visits the URI of each side file that is no buffer: images, and whatever extensions name.
template <class Root, class Visit>
void for_each_side_file(Root& root, const Visit& visit) {
    const std::function<void(Root&)> visit_path = [&](Root& uri) {
        const auto* spelt = uri.template get_ptr<const std::string*>();
        if (const auto path = spelt ? uri_to_path(*spelt) : std::nullopt) {
            visit(uri, *path);
        }
    };
    for (auto item = root.begin(); item != root.end(); ++item) {
        const std::string& key = item.key();
        if (!item->is_structured() || key == "accessors" || key == "bufferViews" ||
            key == "buffers" || key == "extras") {
            continue;
        }
        for_each_member(*item, "uri", visit_path);
        if (key == "extensions") {
            for_each_member(*item, "schemaUri", visit_path);
        }
    }
}

class GltfDocument final : public Document {
public:
    GltfDocument(const Bytes& bytes, const SideFileReader& side_files)
        : bytes_(bytes), file_(std::make_shared<const File>(load_file(bytes, side_files))),
          stamp_(read_stamp(file_->json)), groups_(read_groups(*file_, stamp_.record)),
          scene_(read_scene(file_, groups_, stamp_)) {
        std::copy_if(file_->buffers.begin(), file_->buffers.end(),
                     std::back_inserter(side_buffers_),
                     [](const SourceBuffer& buffer) { return !buffer.path.empty(); });
    }

    const Scene& scene() const override { return scene_; }

    std::vector<Reference> references() const override {
        std::vector<Reference> found;
        found.reserve(side_buffers_.size());
        for (const SourceBuffer& buffer : side_buffers_) {
            found.push_back({buffer.path, Reference::Kind::buffer});
        }
        std::set<std::string> seen;
        for_each_side_file(file_->json, [&](const Json& /*uri*/, const std::string& path) {
            if (seen.insert(path).second) {
                found.push_back({path, Reference::Kind::direct});
            }
        });
        return found;
    }

    Written write(const Edits& edits, const WriteOptions& options) const override {
        const bool binary = options.extension == ".glb" ||
                            (options.extension != ".gltf" && file_->container.binary);
        if (edits.empty() && binary == file_->container.binary) {
            if (auto written = write_as_read(options)) {
                return std::move(*written);
            }
        }
        Draft draft(*file_);
        Record record;
        if (!edits.empty()) {
            record = apply_edits(draft, {scene_, groups_, stamp_.record}, edits);
            settle(draft, record);
            update_extension_lists(draft);
        }
        for_each_side_file(draft.json, [&](Json& uri, const std::string& path) {
            const auto found = options.rebased.find(path);
            if (found != options.rebased.end() && found->second != path) {
                uri = path_to_uri(found->second);
            }
        });
        Rope buffer = build_buffer(draft);
        if (!edits.empty()) {
            write_stamp(draft.json, {edits.stamp, std::move(record)});
        }
        Written written = binary
                              ? Written{to_glb(draft.json, buffer, file_->container.other_chunks)}
                              : write_text(draft.json, std::move(buffer), options);
        if (std::any_of(edits.meshes.begin(), edits.meshes.end(), [&](const MeshEdit& edit) {
                return groups_[edit.mesh].draco.has_value();
            })) {
            written.notes.emplace_back(
                "its baked meshes are no longer Draco-compressed, since that "
                "would quantize them twice; bake before compressing");
        }
        return written;
    }

private:
    /// Nothing if a path has to change.
    std::optional<Written> write_as_read(const WriteOptions& options) const {
        if (std::any_of(options.rebased.begin(), options.rebased.end(),
                        [](const auto& entry) { return entry.first != entry.second; })) {
            return std::nullopt;
        }
        if (side_buffers_.empty() || !options.name_buffer) {
            return Written{{bytes_}};
        }
        const SourceBuffer& first = side_buffers_.front();
        const Rope buffer = {first.data.value_or(Bytes())};
        if (side_buffers_.size() == 1 && options.name_buffer(buffer) == first.path) {
            return Written{{bytes_}, first.path, buffer};
        }
        return std::nullopt;
    }

    Written write_text(Json& json, Rope buffer, const WriteOptions& options) const {
        const Container& source = file_->container;
        if (!source.other_chunks.empty()) {
            fail(Error::Kind::refused,
                 "the GLB has chunks of its own, which a .gltf cannot hold; write a .glb");
        }
        Written written;
        const bool self_contained = !source.binary && side_buffers_.empty();
        if (!buffer.empty() && (self_contained || !options.name_buffer)) {
            json["buffers"][0]["uri"] = make_data_uri(flatten(buffer));
        } else if (!buffer.empty()) {
            written.buffer_name = options.name_buffer(buffer);
            written.buffer = std::move(buffer);
            json["buffers"][0]["uri"] = path_to_uri(written.buffer_name);
        }
        const TextStyle style =
            source.binary ? TextStyle{"\n", "  "} : style_of(as_text(source.json));
        written.content = {to_bytes(print_json(json, style))};
        return written;
    }

    Bytes bytes_;
    std::shared_ptr<const File> file_;
    Stamp stamp_;
    std::vector<Group> groups_;
    Scene scene_;
    std::vector<SourceBuffer> side_buffers_;
};

} // namespace
} // namespace gltf

std::unique_ptr<Document> read_gltf(const Bytes& bytes, const SideFileReader& side_files) {
    return std::make_unique<gltf::GltfDocument>(bytes, side_files);
}

} // namespace leafwrap
