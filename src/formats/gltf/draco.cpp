#include "draco.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/limits.hpp"

#include <draco/compression/decode.h>

#include <cstring>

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

} // namespace

DracoMesh::DracoMesh(const Bytes& data) {
    draco::DecoderBuffer buffer;
    buffer.Init(data.data(), data.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        cannot_decode(decoded.status().error_msg());
    }
    mesh_ = std::move(decoded).value();
    limits::check(mesh_->num_faces(), limits::triangles, "triangles");
    limits::check(mesh_->num_points(), limits::vertices, "vertices");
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

} // namespace leafwrap::gltf
