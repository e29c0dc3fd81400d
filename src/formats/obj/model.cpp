#include "model.hpp"

#include "leafwrap/core/glob.hpp"
#include "leafwrap/core/limits.hpp"
#include "leafwrap/core/parallel.hpp"
#include "leafwrap/core/platform.hpp"
#include "leafwrap/formats/polygon.hpp"
#include "mtl.hpp"

#include <algorithm>

namespace leafwrap::obj {
namespace {

/// Each mesh of an object holds a copy of its name.
constexpr std::size_t longest_name = 1024;

std::size_t vertex_count(const File& file, std::span<const Face> faces) {
    return faces.empty()
               ? 0
               : faces.back().first_vertex + file.elements[faces.back().element].corner_count;
}

/// The value in `pool`, which has one for each v statement, at each corner.
template <class T>
Array<T> gather(const File& file, const Array<Face>& faces, const Array<T>& pool) {
    Buffer<T> values(vertex_count(file, faces));
    parallel_each(faces.size(), light_grain, [&](std::size_t i) {
        T* next = &values[faces[i].first_vertex];
        for (const std::uint32_t position : file.positions_of(faces[i].element)) {
            *next++ = pool[position];
        }
    });
    return values;
}

/// The value in `pool` that each corner's `index` names. Absent unless some face `has` one.
template <class T>
Channel<T> gather_lazily(const std::shared_ptr<const File>& file, const Array<Face>& faces,
                         const Channel<T>& pool, std::uint32_t Corner::*index, bool Element::*has) {
    if (std::none_of(faces.begin(), faces.end(),
                     [&](const Face& face) { return file->elements[face.element].*has; })) {
        return {};
    }
    return Channel<T>([=]() -> Array<T> {
        const Array<T> pooled = pool.values();
        Buffer<T> values(vertex_count(*file, faces));
        parallel_for(faces.size(), light_grain, [&](std::size_t begin, std::size_t end) {
            std::vector<Corner> corners;
            for (const Face& face : faces.slice(begin, end - begin)) {
                parse_corners(*file, face.element, corners);
                T* next = &values[face.first_vertex];
                for (const Corner& corner : corners) {
                    *next++ = corner.*index == absent ? T::Zero() : pooled[corner.*index];
                }
            }
        });
        return values;
    });
}

Array<Triangle> triangulate_faces(const File& file, const Array<Face>& faces,
                                  const Array<Vec3>& positions) {
    Buffer<Triangle> triangles(positions.size() - 2 * faces.size());
    parallel_each(faces.size(), light_grain, [&](std::size_t i) {
        const auto [element, first] = faces[i];
        triangulate(positions.data(), first, file.elements[element].corner_count,
                    &triangles[first - 2 * i]);
    });
    return triangles;
}

void fill_mesh(const Parsed& parsed, const Array<Face>& faces, Mesh& mesh) {
    const std::shared_ptr<const File>& file = parsed.file;
    mesh.positions = gather(*file, faces, parsed.positions);
    mesh.triangles = triangulate_faces(*file, faces, mesh.positions);
    mesh.normals = gather_lazily(file, faces, file->normals, &Corner::normal, &Element::has_normal);
    const Channel<Vec2> uvs = gather_lazily(file, faces, file->uvs, &Corner::uv, &Element::has_uv);
    if (uvs.present()) {
        mesh.uv_sets = {uvs};
    }
    if (file->colors.present()) {
        mesh.color_sets.emplace_back(
            [file, faces] { return gather(*file, faces, file->colors.values()); });
    }
}

/// Follows o, g and usemtl, and sorts the faces into meshes. Only what has faces gets a node.
class Sorter {
public:
    Sorter(const File& file, Scene& scene) : file_(file), scene_(scene) {}

    void read(std::string_view keyword, Words& words) {
        if (keyword == "o") {
            object_ = unfold(words.name()).substr(0, longest_name);
            object_node_.reset();
            group_.clear();
            group_nodes_.clear();
        } else if (keyword == "g") {
            group_ = unfold(words.name()).substr(0, longest_name);
        } else if (keyword == "usemtl") {
            material_ = unfold(words.name());
        } else {
            return;
        }
        mesh_.reset();
    }

    /// Takes the faces that start before `offset`.
    void advance_to(std::size_t offset) {
        for (; next_ < file_.elements.size() && file_.element_lines[next_] < offset; ++next_) {
            if (file_.elements[next_].is_face) {
                if (!mesh_) {
                    mesh_ = find_mesh();
                }
                Buffer<Face>& faces = faces_[*mesh_];
                faces.push_back({next_, static_cast<std::uint32_t>(vertex_count(file_, faces))});
                triangles_ += file_.elements[next_].corner_count - 2;
            }
        }
    }

    std::vector<Array<Face>> finish() {
        advance_to(file_.text.size());
        limits::check(triangles_, limits::triangles, "triangles");
        return {std::make_move_iterator(faces_.begin()), std::make_move_iterator(faces_.end())};
    }

private:
    std::size_t find_node() {
        if (!object_node_ && (!object_.empty() || group_.empty())) {
            object_node_ = scene_.nodes.size();
            scene_.nodes.push_back({.name = object_});
        }
        if (object_node_ && group_.empty()) {
            return *object_node_;
        }
        const auto [entry, added] = group_nodes_.emplace(group_, scene_.nodes.size());
        if (added) {
            scene_.nodes.push_back(
                {.name = group_, .parent = object_.empty() ? std::nullopt : object_node_});
        }
        return entry->second;
    }

    std::size_t find_mesh() {
        const std::size_t node = find_node();
        const auto [material, new_material] = materials_.emplace(material_, materials_.size());
        if (new_material) {
            scene_.materials.push_back({.name = material_});
        }
        const auto [mesh, new_mesh] =
            meshes_.emplace(std::pair(node, material->second), meshes_.size());
        if (new_mesh) {
            limits::check(meshes_.size(), limits::parts, "placed meshes");
            scene_.parts.push_back({.node = node,
                                    .mesh = mesh->second,
                                    .materials = {material->second},
                                    .can_copy = false});
            scene_.meshes.push_back({.name = scene_.nodes[node].name});
            faces_.emplace_back();
        }
        return mesh->second;
    }

    const File& file_;
    Scene& scene_;
    std::uint32_t next_ = 0;
    std::uint64_t triangles_ = 0;
    std::string object_;
    std::string group_;
    std::string material_;
    std::optional<std::size_t> object_node_;
    std::optional<std::size_t> mesh_;
    std::map<std::string, std::size_t> group_nodes_;
    std::map<std::string, std::size_t> materials_;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> meshes_;
    std::vector<Buffer<Face>> faces_;
};

/// Spaces part the names of an mtllib and may also be in them, so a name runs to its ".mtl".
void add_libraries(std::string_view text, Words words, std::vector<Library>& libraries) {
    const std::string_view names = words.name();
    const std::size_t end = names.data() - text.data() + names.size();
    words = Words(text, end - names.size());
    std::size_t begin = end - names.size();
    while (begin < end) {
        const std::string word = fold_case(words.word());
        const std::size_t at = words.place() - text.data();
        if (at >= end || word.ends_with(".mtl") || word.ends_with(".mtl\"")) {
            libraries.push_back({to_path(text.substr(begin, at - begin)), begin, at});
            words.more();
            begin = words.place() - text.data();
        }
        words.take('#');
    }
}

/// Of files that were joined end to end, the first one's stamp counts.
void find_stamp(Model& model) {
    const std::string_view text = as_text(model.file->text);
    std::size_t stamps = 0;
    std::size_t sequel_at = std::string_view::npos;
    for (const Offset start : model.file->other_lines) {
        const std::string_view rest = text.substr(start);
        const bool opens = rest.starts_with(stamp_opening) && rest[stamp_opening.size()] == '{';
        if (opens || (start == sequel_at && rest.starts_with(stamp_sequel))) {
            stamps += opens ? 1 : 0;
            const std::size_t begin = (opens ? stamp_opening : stamp_sequel).size();
            if (stamps == 1) {
                model.scene.stamp += rest.substr(begin, rest.find_first_of("\r\n") - begin);
            }
            model.stamp_lines.push_back(start);
            sequel_at = next_statement(text, start);
        }
    }
}

void read_materials(Model& model, const SideFileReader& side_files) {
    MaterialLibrary found;
    std::set<std::string> seen;
    for (const Library& library : model.libraries) {
        if (seen.insert(library.path).second) {
            model.references.push_back({library.path, Reference::Kind::direct});
            if (const std::optional<Bytes> bytes = side_files(library.path)) {
                read_mtl(*bytes, library.path, found);
            }
        }
    }
    for (const std::string& path : found.textures) {
        model.references.push_back({path, Reference::Kind::indirect});
    }
    for (Material& material : model.scene.materials) {
        if (const auto entry = found.materials.find(material.name);
            entry != found.materials.end()) {
            material = entry->second;
        }
    }
    model.scene.images = std::move(found.images);
}

} // namespace

Model read_model(const Bytes& bytes, const SideFileReader& side_files) {
    const Parsed parsed = parse_file(bytes);
    Model model{.file = parsed.file};
    model.scene.format = {.name = "OBJ", .adds_channels = false};
    const std::string_view text = as_text(model.file->text);
    Sorter sorter(*model.file, model.scene);
    for (const Offset start : model.file->other_lines) {
        sorter.advance_to(start);
        const std::string_view to_its_end = text.substr(0, next_statement(text, start));
        Words words(to_its_end, start);
        const std::string_view keyword = words.word();
        if (keyword == "mtllib") {
            add_libraries(to_its_end, words, model.libraries);
        } else {
            sorter.read(keyword, words);
        }
    }
    model.faces = sorter.finish();
    parallel_each(model.faces.size(), 64, [&](std::size_t mesh) {
        fill_mesh(parsed, model.faces[mesh], model.scene.meshes[mesh]);
    });
    find_stamp(model);
    platform::release_pages(text);
    read_materials(model, side_files);
    validate(model.scene);
    return model;
}

} // namespace leafwrap::obj
