#include "leafwrap/formats/fbx/fbx.hpp"

#include "ascii.hpp"
#include "binary.hpp"
#include "channel_writer.hpp"
#include "damaged.hpp"
#include "pictures.hpp"
#include "scene_reader.hpp"
#include "stamp_property.hpp"
#include "twins.hpp"

namespace leafwrap {
namespace fbx {
namespace {

/// Copies take the first free ids above this, clear of the low ones that some importers reserve.
constexpr std::int64_t first_copy_id = 1'000'000;

File parse(const Bytes& bytes) {
    if (bytes.empty()) {
        fail(Error::Kind::input, "the file is empty; copy or export it again");
    }
    File file = is_binary(bytes) ? parse_binary(bytes) : parse_ascii(bytes);
    if (file.root.find("Objects") == nullptr || file.root.find("Connections") == nullptr) {
        fail_cut_short();
    }
    return file;
}

void count_one_more(Record& definition) {
    if (const std::optional<std::int64_t> count = definition["Count"].integer()) {
        definition.set("Count", integer_value(static_cast<std::int32_t>(
                                    static_cast<std::uint32_t>(*count) + 1)));
    }
}

void count_new_geometry(Record& root) {
    if (Record* definitions = root.find("Definitions")) {
        count_one_more(*definitions);
        for (Record& type : definitions->children) {
            if (type.name == "ObjectType" && type.text() == "Geometry") {
                count_one_more(type);
            }
        }
    }
}

class FbxDocument final : public Document {
public:
    explicit FbxDocument(const Bytes& bytes)
        : file_(std::make_shared<const File>(parse(bytes))), objects_(file_->root),
          source_(read_scene(file_, objects_)) {
        source_.scene.stamp = read_stamp(*file_);
    }

    const Scene& scene() const override { return source_.scene; }

    std::vector<Reference> references() const override { return source_.references; }

    Written write(const Edits& edits, const WriteOptions& options) const override {
        if (edits.empty() && options.rebased.empty()) {
            return {.content = {file_->bytes}};
        }
        File file = *file_;
        Record& section = *file.root.find("Objects");
        rebase_pictures(section, options.rebased);
        if (!edits.empty()) {
            std::int64_t last_id = first_copy_id;
            for (const MeshEdit& edit : edits.meshes) {
                std::size_t index = source_.geometries[edit.mesh].object->index;
                if (edit.copy_for_part) {
                    last_id = objects_.unused_id_after(last_id);
                    index = add_copy(file.root, *edit.copy_for_part, last_id);
                }
                edit_geometry(section, index, edit);
            }
            write_stamp(file, edits.stamp);
        }
        return {.content = file.binary ? write_binary(file) : write_ascii(file)};
    }

private:
    /// Gives a part's model a Geometry of its own, and returns its index in the Objects section.
    std::size_t add_copy(Record& root, std::size_t part, std::int64_t id) const {
        assert(scene().parts[part].can_copy);
        std::vector<Record>& objects = root.find("Objects")->children;
        objects.push_back(*source_.geometries[scene().parts[part].mesh].object->record);
        objects.back().set(0, id_value(id));
        root.find("Connections")->children[source_.connections[part]].set(1, id_value(id));
        count_new_geometry(root);
        return objects.size() - 1;
    }

    void edit_geometry(Record& section, std::size_t index, const MeshEdit& edit) const {
        assert(edit.splits.empty());
        const SceneSource::Geometry& read = source_.geometries[edit.mesh];
        Record& geometry = section.children[index];
        const auto lists = [&] { return find_point_lists(*read.object, section, index); };
        const Polygons kept = edit.kept_vertices < read.polygons.corners.size()
                                  ? drop_twins(geometry, lists(), read.polygons, edit.kept_vertices)
                                  : read.polygons;
        write_channels(geometry, kept, scene().meshes[edit.mesh], edit);
        if (std::ranges::find(edit.sides, Side::twin) != edit.sides.end()) {
            add_twins(geometry, lists(), kept, edit.sides);
        }
    }

    std::shared_ptr<const File> file_;
    Objects objects_;
    SceneSource source_;
};

} // namespace
} // namespace fbx

std::unique_ptr<Document> read_fbx(const Bytes& bytes) {
    return std::make_unique<fbx::FbxDocument>(bytes);
}

} // namespace leafwrap
