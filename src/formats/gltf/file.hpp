#pragma once

#include "json.hpp"
#include "meshopt.hpp"
#include "rows.hpp"

#include "leafwrap/core/channel.hpp"
#include "leafwrap/formats/document.hpp"

namespace leafwrap::gltf {

constexpr const char* instancing_extension = "EXT_mesh_gpu_instancing";
constexpr const char* lod_extension = "MSFT_lod";
constexpr const char* transform_extension = "KHR_texture_transform";

struct SourceBuffer {
    /// Absent for a meshopt fallback that has none.
    std::optional<Bytes> data;
    /// Empty unless it is a side file.
    std::string path;
};

struct View {
    std::size_t length = 0;
    /// 0 if elements are packed.
    std::size_t stride = 0;
    /// The bytes in its buffer, if that has any.
    std::optional<Bytes> stored;
    std::optional<MeshoptStream> compressed;
    /// The plain bytes, from either.
    Channel<char> plain;
};

/// Elements in a view, known to lie inside it.
struct Region {
    std::size_t view = 0;
    std::size_t offset = 0;
    Shape shape;
    std::size_t count = 0;
    std::size_t stride = 0;
};

struct Accessor {
    Shape shape;
    std::size_t count = 0;
    /// Absent: zeros, or Draco's.
    std::optional<Region> dense;
    struct Sparse {
        Region indices;
        Region values;
    };
    std::optional<Sparse> sparse;
};

/// A glTF as it was read, with every buffer, view and accessor checked.
struct File {
    Container container;
    /// Buffers' data URIs are left empty.
    Json json;
    std::vector<SourceBuffer> buffers;
    std::vector<View> views;
    std::vector<Accessor> accessors;
    /// Of the document and its side buffers together.
    std::size_t byte_count = 0;

    Rows rows(const Region& region) const;
    /// With sparse values in their places.
    Rows rows(std::size_t accessor) const;
    /// The accessor that a member names, which must hold vectors of one of these widths.
    std::optional<std::size_t> find_accessor(const Json& holder, std::string_view key,
                                             std::size_t narrowest, std::size_t widest) const;
};

File load_file(const Bytes& bytes, const SideFileReader& side_files);

Shape shape_of(const Json& accessor);
void set_shape(Json& accessor, const Shape& shape);

} // namespace leafwrap::gltf
