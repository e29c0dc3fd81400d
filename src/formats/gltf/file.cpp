#include "file.hpp"

#include "uri.hpp"

#include "leafwrap/core/limits.hpp"

#include <algorithm>
#include <cstring>

namespace leafwrap::gltf {
namespace {

constexpr std::size_t widest_stride = 252;

void check_version(const Json& json) {
    if (!json.is_object() || !json.contains("asset")) {
        fail(Error::Kind::input, "this JSON has no 'asset', so it is no glTF; export it again");
    }
    const std::string version = text(json["asset"], "version");
    const std::string least = text(json["asset"], "minVersion");
    if (!version.starts_with("2") || (!least.empty() && least != "2.0")) {
        fail(Error::Kind::input, "this is glTF version '{}'; export it as glTF 2.0",
             least.empty() ? version : least);
    }
}

bool is_fallback(const Json& buffer) {
    return std::any_of(meshopt_extensions.begin(), meshopt_extensions.end(),
                       [&](const char* name) { return flag(extension(buffer, name), "fallback"); });
}

SourceBuffer load_buffer(Json& json, const std::optional<Bytes>& bin,
                         const SideFileReader& side_files) {
    SourceBuffer buffer;
    const std::string uri = text(json, "uri");
    if (uri.empty()) {
        buffer.data = bin;
    } else if (is_data_uri(uri)) {
        buffer.data = read_data_uri(uri);
        if (!buffer.data) {
            damaged("a buffer's data URI is not valid base64");
        }
        json["uri"] = "";
    } else if (const auto path = uri_to_path(uri)) {
        buffer.data = side_files ? side_files(*path) : std::nullopt;
        if (buffer.data) {
            buffer.path = *path;
        } else if (!is_fallback(json)) {
            fail(Error::Kind::input,
                 "its buffer '{}' is missing; put that file back, or export the glTF again", *path);
        }
    } else {
        fail(Error::Kind::input,
             "its buffer '{:.200}' is not a local file; download it and name it by a relative path",
             uri);
    }
    const std::size_t length = whole(json, "byteLength");
    if (buffer.data && buffer.data->size() < length) {
        damaged("its buffer{} is cut short ({} bytes of {})",
                buffer.path.empty() ? "" : " '" + buffer.path + "'", buffer.data->size(), length);
    }
    return buffer;
}

/// What a view, or its compression, names. Nothing if the buffer has no data.
std::optional<Bytes> load_range(const File& file, const Json& json) {
    const auto& data =
        file.buffers[as_index(member(json, "buffer"), "buffer", file.buffers.size())].data;
    const std::size_t offset = whole(json, "byteOffset");
    const std::size_t length = whole(json, "byteLength");
    if (data && offset + length > data->size()) {
        damaged("a buffer view runs past the end of its buffer ({} bytes of {})", offset + length,
                data->size());
    }
    return data ? std::optional(data->slice(offset, length)) : std::nullopt;
}

View load_view(const File& file, const Json& json) {
    View view{.length = whole(json, "byteLength"),
              .stride = whole(json, "byteStride"),
              .stored = load_range(file, json)};
    if (view.stride > widest_stride) {
        damaged("'byteStride' is out of range ({})", view.stride);
    }
    for (const char* name : meshopt_extensions) {
        if (const Json& terms = extension(json, name); !terms.is_null()) {
            view.compressed = {.extension = name,
                               .mode = text(terms, "mode"),
                               .filter = text(terms, "filter"),
                               .count = whole(terms, "count"),
                               .stride = whole(terms, "byteStride"),
                               .data = load_range(file, terms).value_or(Bytes())};
            check_meshopt(*view.compressed);
            if (view.compressed->count * view.compressed->stride < view.length) {
                damaged("a compressed buffer view is shorter than it says");
            }
        }
    }
    if (view.stored) {
        view.plain = Channel<char>(*view.stored);
    } else if (view.compressed) {
        view.plain = Channel<char>([stream = *view.compressed] { return decode_meshopt(stream); });
    } else {
        damaged("a buffer is missing: it has no 'uri', and is not a GLB's binary chunk");
    }
    return view;
}

Component component_of(const Json& json) {
    const std::size_t code = whole(json, "componentType");
    for (const Component known : {Component::i8, Component::u8, Component::i16, Component::u16,
                                  Component::u32, Component::f32}) {
        if (code == static_cast<std::size_t>(known)) {
            return known;
        }
    }
    damaged("{} is no 'componentType' of glTF 2.0", code);
}

Region load_region(const File& file, const Json& json, const Shape& shape, std::size_t count,
                   bool strided) {
    const std::size_t index = as_index(member(json, "bufferView"), "bufferView", file.views.size());
    const View& view = file.views[index];
    const Region region{index, whole(json, "byteOffset"), shape, count,
                        strided && view.stride != 0 ? view.stride : shape.size()};
    const std::size_t extent = count == 0 ? 0 : (count - 1) * region.stride + shape.size();
    if (region.stride < shape.size() || region.offset + extent > view.length) {
        damaged("an accessor's {} elements do not fit buffer view {}", count, index);
    }
    return region;
}

Accessor load_accessor(const File& file, const Json& json) {
    Accessor accessor{shape_of(json), whole(json, "count")};
    if (!member(json, "bufferView").is_null()) {
        accessor.dense = load_region(file, json, accessor.shape, accessor.count, true);
    }
    if (const Json& sparse = member(json, "sparse"); !sparse.is_null()) {
        const std::size_t count = whole(sparse, "count");
        const Json& indices = member(sparse, "indices");
        const Shape index_shape{.component = component_of(indices)};
        if (!is_index_type(index_shape.component)) {
            damaged("a sparse accessor's indices are not unsigned integers");
        }
        accessor.sparse = {
            load_region(file, indices, index_shape, count, false),
            load_region(file, member(sparse, "values"), accessor.shape, count, false)};
    }
    return accessor;
}

} // namespace

Shape shape_of(const Json& accessor) {
    const Component component = component_of(accessor);
    Shape shape{component, 1, flag(accessor, "normalized") && component != Component::f32};
    const std::string type = text(accessor, "type");
    const bool matrix = type.starts_with("MAT");
    if (type.size() == 4 && (matrix || type.starts_with("VEC")) && type[3] >= '2' &&
        type[3] <= '4') {
        shape.width = type[3] - '0';
        shape.columns = matrix ? shape.width : 1;
    } else if (type != "SCALAR") {
        damaged("'{:.20}' is no accessor type", type);
    }
    return shape;
}

void set_shape(Json& accessor, const Shape& shape) {
    accessor["componentType"] = static_cast<std::size_t>(shape.component);
    if (shape.normalized) {
        accessor["normalized"] = true;
    } else if (flag(accessor, "normalized")) {
        accessor.erase("normalized");
    }
    accessor["type"] = shape.width == 1
                           ? "SCALAR"
                           : fmt::format("{}{}", shape.columns == 1 ? "VEC" : "MAT", shape.width);
}

Rows File::rows(const Region& region) const {
    const View& view = views[region.view];
    return {region.shape, region.count, region.stride,
            view.plain.values().slice(region.offset, view.length - region.offset)};
}

Rows File::rows(std::size_t accessor) const {
    const Accessor& source = accessors[accessor];
    if (source.dense && !source.sparse) {
        return rows(*source.dense);
    }
    const std::size_t size = source.shape.size();
    Buffer<char> data(source.count * size);
    if (source.dense) {
        const Bytes base = restride(rows(*source.dense), size).data;
        std::copy(base.begin(), base.end(), data.begin());
    } else {
        std::fill(data.begin(), data.end(), 0);
    }
    if (source.sparse) {
        const Array<std::uint32_t> places = to_indices(rows(source.sparse->indices));
        const Rows values = rows(source.sparse->values);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (places[i] >= source.count) {
                damaged("sparse accessor {} has an index out of range", accessor);
            }
            std::memcpy(&data[places[i] * size], values.row(i), size);
        }
    }
    return {source.shape, source.count, size, std::move(data)};
}

std::optional<std::size_t> File::find_accessor(const Json& holder, std::string_view key,
                                               std::size_t narrowest, std::size_t widest) const {
    const auto index = optional_index(holder, key, accessors.size());
    if (index) {
        const Shape& shape = accessors[*index].shape;
        if (shape.width * shape.columns < narrowest || shape.width * shape.columns > widest ||
            (shape.columns > 1) != (widest > 4)) {
            damaged("the accessor of '{}' has the wrong type", key);
        }
    }
    return index;
}

File load_file(const Bytes& bytes, const SideFileReader& side_files) {
    File file{.container = open_container(bytes), .byte_count = bytes.size()};
    file.json = parse_json(as_text(file.container.json));
    check_version(file.json);
    const std::size_t buffers = list(file.json, "buffers").size();
    for (std::size_t i = 0; i < buffers; ++i) {
        const SourceBuffer& buffer = file.buffers.emplace_back(load_buffer(
            file.json["buffers"][i], i == 0 ? file.container.bin : std::nullopt, side_files));
        file.byte_count += buffer.data && !buffer.path.empty() ? buffer.data->size() : 0;
    }
    std::size_t inflated = 0;
    for (const Json& json : list(file.json, "bufferViews")) {
        const View& view = file.views.emplace_back(load_view(file, json));
        inflated += view.compressed ? view.compressed->count * view.compressed->stride : 0;
        limits::check(inflated, limits::inflated_bytes, "bytes of inflated data");
    }
    for (const Json& json : list(file.json, "accessors")) {
        const Accessor& accessor = file.accessors.emplace_back(load_accessor(file, json));
        inflated += accessor.dense && !accessor.sparse ? 0 : accessor.count * accessor.shape.size();
        limits::check(inflated, limits::inflated_bytes, "bytes of inflated data");
    }
    return file;
}

} // namespace leafwrap::gltf
