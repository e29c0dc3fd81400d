#include "draco.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/limits.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <span>

namespace leafwrap::gltf {
namespace {

[[noreturn]] void cannot_decode(std::string_view cause) {
    fail(Error::Kind::input,
         "Draco data is damaged ({}); export the glTF again without compression", cause);
}

draco::DataType data_type(Component component) {
    switch (component) {
    case Component::i8:
        return draco::DT_INT8;
    case Component::u8:
        return draco::DT_UINT8;
    case Component::i16:
        return draco::DT_INT16;
    case Component::u16:
        return draco::DT_UINT16;
    case Component::u32:
        return draco::DT_UINT32;
    case Component::f32:
        break;
    }
    return draco::DT_FLOAT32;
}

/// The decoder takes memory for whatever counts the stream starts with.
void check_counts(draco::DecoderBuffer buffer, std::size_t corners) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        header.version_major != 2 || header.version_minor != 2) {
        cannot_decode("it is no bitstream of version 2.2");
    }
    buffer.set_bitstream_version(DRACO_BITSTREAM_VERSION(2, 2));
    draco::GeometryMetadata metadata;
    bool sound = (header.flags & METADATA_FLAG_MASK) == 0 ||
                 draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);
    std::uint32_t faces = 0;
    std::uint32_t points = 0;
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        sound =
            sound && draco::DecodeVarint(&faces, &buffer) && draco::DecodeVarint(&points, &buffer);
    } else {
        std::uint8_t traversal = 0;
        sound = sound && buffer.Decode(&traversal) && draco::DecodeVarint(&points, &buffer) &&
                draco::DecodeVarint(&faces, &buffer);
    }
    if (!sound || faces == 0 || faces > corners) {
        cannot_decode("its triangles do not match its accessors");
    }
    limits::check(points, limits::vertices, "vertices");
}

} // namespace

DracoMesh::DracoMesh(const Bytes& data, std::size_t corners) {
    draco::DecoderBuffer buffer;
    buffer.Init(data.data(), data.size());
    check_counts(buffer, corners);
    try {
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok()) {
            cannot_decode(decoded.status().error_msg());
        }
        mesh_ = std::move(decoded).value();
    } catch (const std::logic_error& error) {
        cannot_decode(error.what());
    }
}

std::size_t DracoMesh::vertex_count() const { return mesh_->num_points(); }

Array<std::uint32_t> DracoMesh::indices() const {
    Buffer<std::uint32_t> indices;
    indices.reserve(3 * std::size_t{mesh_->num_faces()});
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh_->face(face)) {
            indices.push_back(point.value());
        }
    }
    return indices;
}

Rows DracoMesh::attribute(std::size_t id, const Shape& shape) const {
    const draco::PointAttribute* stored = mesh_->GetAttributeByUniqueId(id);
    if (stored == nullptr || stored->num_components() != shape.width || shape.columns != 1) {
        cannot_decode("an attribute does not match its accessor");
    }
    const bool same_type = stored->data_type() == data_type(shape.component);
    const Shape decoded = same_type ? shape : Shape{.width = shape.width};
    Buffer<char> data(vertex_count() * decoded.size());
    for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
        const draco::AttributeValueIndex value = stored->mapped_index(point);
        char* row = &data[point.value() * decoded.size()];
        if (value.value() >= stored->size()) {
            cannot_decode("an attribute is too short");
        }
        if (same_type) {
            std::memcpy(row, stored->GetAddress(value), decoded.size());
        } else if (!stored->ConvertValue(value, reinterpret_cast<float*>(row))) {
            cannot_decode("an attribute does not match its accessor");
        }
    }
    const Bytes bytes = std::move(data);
    return same_type ? Rows{shape, vertex_count(), shape.size(), bytes}
                     : from_floats(bytes.as<float>(), shape.width, shape);
}

Rows restore_range(const Rows& rows, std::string_view attribute, bool only_weights) {
    const bool tangent = attribute == "TANGENT";
    const bool weights = attribute == "WEIGHTS_0" && only_weights;
    if (rows.shape.component != Component::f32 ||
        !(tangent || weights || attribute.starts_with("COLOR_"))) {
        return rows;
    }
    const std::size_t width = rows.shape.width;
    const Array<float> decoded = to_floats(rows, width);
    Buffer<float> values(decoded.begin(), decoded.end());
    for (std::size_t i = 0; i < rows.count; ++i) {
        const std::span<float> row(&values[i * width], width);
        if (tangent) {
            row.back() = std::copysign(1.0F, row.back());
            continue;
        }
        const float sum = weights ? std::accumulate(row.begin(), row.end(), 0.0F) : 1;
        for (float& value : row) {
            value = std::clamp(sum > 0 ? value / sum : value, 0.0F, 1.0F);
        }
    }
    return from_floats(std::move(values), width, rows.shape);
}

} // namespace leafwrap::gltf
