#include "leafwrap/formats/raw/raw.hpp"

#include "leafwrap/core/limits.hpp"
#include "leafwrap/core/parallel.hpp"
#include "locate.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

using namespace raw;

/// Eight-bit directions are within 2% of unit length. Other data read as directions seldom is.
constexpr float length_tolerance = 0.05F;

float sign_of(float value) { return value < 0 ? -1.0F : 1.0F; }

/// A wrong offset or type would have a bake overwrite other data, so most of what is there must
/// be unit vectors, or zero where an exporter had none.
void check_directions(const Bytes& bytes, const Stream& stream, std::size_t count,
                      std::string_view name) {
    std::size_t odd = 0;
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        const float length = stream.codec.load(&bytes[stream.at(vertex)]).norm();
        odd += length < length_tolerance || std::abs(length - 1) < length_tolerance ? 0 : 1;
    }
    if (2 * odd > count) {
        mismatch("{} of its {} {} are not unit vectors", odd, count, name);
    }
}

Vec4 load_tangent(const Bytes& bytes, const Places& places, std::size_t vertex) {
    const auto load = [&](const Stream& stream) {
        return stream.codec.load(&bytes[stream.at(vertex)]);
    };
    Vec4 frame = Vec4::Ones();
    if (!places.tangent) {
        frame.head<3>() =
            places.binormal ? load(*places.binormal).cross(load(places.normal)) : Vec3::Zero();
        return frame;
    }
    const Stream& tangent = *places.tangent;
    frame.head<3>() = load(tangent);
    if (places.binormal) {
        frame.w() = sign_of(load(places.normal).cross(load(tangent)).dot(load(*places.binormal)));
    } else if (tangent.has_sign) {
        frame.w() = sign_of(tangent.codec.load(&bytes[tangent.at(vertex)], 3));
    }
    return frame;
}

/// A stored sign keeps its bits: a bake does not change which way UVs are mirrored.
void store_tangent(char* file, const Places& places, std::size_t vertex, const Vec3& normal,
                   const Vec4& frame) {
    const Vec3 tangent = frame.head<3>();
    if (places.tangent) {
        places.tangent->codec.store(file + places.tangent->at(vertex), tangent);
    }
    if (places.binormal) {
        places.binormal->codec.store(file + places.binormal->at(vertex),
                                     frame.w() * normal.cross(tangent));
    }
}

template <class T, class Load>
Array<T> load_each(const Array<std::uint32_t>& vertices, const Load& load) {
    Buffer<T> values(vertices.size());
    parallel_each(values.size(), light_grain,
                  [&](std::size_t i) { values[i] = load(vertices[i]); });
    return values;
}

class RawDocument final : public Document {
public:
    RawDocument(Bytes bytes, const RawLayout& layout)
        : bytes_(std::move(bytes)), places_(std::make_shared<Places>(locate(bytes_, layout))) {
        limits::check(places_->vertex_count, limits::vertices, "vertices");
        check_directions(bytes_, places_->normal, places_->vertex_count, "normals");
        if (const auto& tangent = places_->tangent) {
            check_directions(bytes_, *tangent, places_->vertex_count, "tangents");
        }
        if (const auto& binormal = places_->binormal) {
            check_directions(bytes_, *binormal, places_->vertex_count, "binormals");
        }
        scene_.format = {
            .name = "raw", .adds_channels = false, .adds_twins = false, .holds_stamp = false};
        Buffer<std::uint32_t> local_index(places_->vertex_count, unused);
        for (const Span& span : places_->spans) {
            add_part(span, layout.to_scene);
            add_mesh(span, local_index);
        }
        validate(scene_);
    }

    const Scene& scene() const override { return scene_; }
    std::vector<Reference> references() const override { return {}; }

    Written write(const Edits& edits, const WriteOptions& /*options*/) const override {
        if (edits.empty()) {
            return {.content = {bytes_}};
        }
        Buffer<char> file(bytes_.size());
        std::copy(bytes_.begin(), bytes_.end(), file.data());
        for (const MeshEdit& edit : edits.meshes) {
            assert(edit.splits.empty() && edit.uv_sets.empty() && edit.color_sets.empty());
            parallel_each(edit.normals.size(), light_grain, [&](std::size_t i) {
                if (edit.changes(i)) {
                    store(file.data(), edit, i);
                }
            });
        }
        return {.content = {std::move(file)}};
    }

private:
    static constexpr std::uint32_t unused = ~0U;

    void add_part(const Span& span, const Transform& to_scene) {
        const auto [material, added] = materials_.emplace(span.name, materials_.size());
        if (added) {
            scene_.materials.push_back({.name = span.name});
        }
        scene_.parts.push_back({.node = scene_.nodes.size(),
                                .mesh = scene_.meshes.size(),
                                .to_scene = to_scene,
                                .materials = {material->second},
                                .can_copy = false});
        scene_.nodes.push_back({.name = span.name});
        if (span.lod) {
            scene_.nodes.back().lod = Node::Lod{.level = *span.lod};
        }
    }

    std::uint32_t vertex_at(const Span& span, std::size_t corner) const {
        const std::size_t at = span.first + corner;
        const std::size_t size = places_->index_bytes;
        const std::uint64_t index = size == 0
                                        ? at
                                        : load_unsigned(&bytes_[places_->index_offset + at * size],
                                                        size, places_->byte_order);
        if (index >= places_->vertex_count || index + span.base_vertex >= places_->vertex_count) {
            mismatch("index {} of range '{}' is out of range ({}, with {} vertices)", corner,
                     span.name, index + span.base_vertex, places_->vertex_count);
        }
        return static_cast<std::uint32_t>(index + span.base_vertex);
    }

    /// A mesh has the vertices that its range uses. `local_index` is all `unused` before and after.
    void add_mesh(const Span& span, Buffer<std::uint32_t>& local_index) {
        Buffer<std::uint32_t> used;
        Buffer<Triangle> triangles(span.count / 3);
        for (std::size_t corner = 0; corner < span.count; ++corner) {
            const std::uint32_t vertex = vertex_at(span, corner);
            if (local_index[vertex] == unused) {
                local_index[vertex] = used.size();
                used.push_back(vertex);
            }
            triangles[corner / 3][corner % 3] = local_index[vertex];
        }
        for (const std::uint32_t vertex : used) {
            local_index[vertex] = unused;
        }
        const Array<std::uint32_t> vertices = vertices_.emplace_back(std::move(used));
        const auto load_vectors = [bytes = bytes_, vertices](const Stream& stream) {
            return load_each<Vec3>(vertices, [&](std::size_t vertex) {
                return stream.codec.load(&bytes[stream.at(vertex)]);
            });
        };
        Mesh& mesh = scene_.meshes.emplace_back();
        mesh.name = span.name;
        mesh.positions = load_vectors(places_->position);
        mesh.triangles = std::move(triangles);
        mesh.normals = Channel<Vec3>(
            [load_vectors, places = places_] { return load_vectors(places->normal); });
        if (places_->tangent || places_->binormal) {
            mesh.tangent_sets.emplace_back([bytes = bytes_, places = places_, vertices] {
                return load_each<Vec4>(vertices, [&](std::size_t vertex) {
                    return load_tangent(bytes, *places, vertex);
                });
            });
        }
    }

    void store(char* file, const MeshEdit& edit, std::size_t i) const {
        const std::uint32_t vertex = vertices_[edit.mesh][i];
        const Stream& stream = places_->normal;
        const std::size_t at = stream.at(vertex);
        stream.codec.store(file + at, edit.normals[i]);
        // No stamp says that a file is baked, and rounded tangents would drift with each bake.
        const bool same = std::equal(file + at, file + at + stream.codec.bytes(3), &bytes_[at]);
        if (!same && !edit.tangent_sets.writes.empty()) {
            store_tangent(file, *places_, vertex, edit.normals[i],
                          edit.tangent_sets.writes.front().values[i]);
        }
    }

    Bytes bytes_;
    std::shared_ptr<const Places> places_;
    Scene scene_;
    std::map<std::string, std::size_t> materials_;
    /// For each mesh, its vertices' numbers in the file.
    std::vector<Array<std::uint32_t>> vertices_;
};

} // namespace

bool raw_layout_claims(const RawLayout& layout, std::string_view extension, const Bytes& bytes) {
    if (layout.extensions.empty()) {
        return as_text(bytes).starts_with(layout.magic);
    }
    return std::find(layout.extensions.begin(), layout.extensions.end(), extension) !=
           layout.extensions.end();
}

std::unique_ptr<Document> read_raw(const Bytes& bytes, const RawLayout& layout) {
    return std::make_unique<RawDocument>(bytes, layout);
}

} // namespace leafwrap
