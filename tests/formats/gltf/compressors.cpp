#include "compressors.hpp"

#include <draco/compression/encode.h>
#include <meshoptimizer.h>

#include <cstring>

namespace leafwrap::test {
namespace {

std::string compress(const std::string& plain, std::size_t stride, bool triangles) {
    const std::size_t count = plain.size() / stride;
    std::string data(2 * plain.size() + 1024, '\0');
    auto* out = reinterpret_cast<unsigned char*>(data.data());
    if (triangles) {
        std::vector<std::uint16_t> corners(count);
        std::memcpy(corners.data(), plain.data(), plain.size());
        meshopt_encodeIndexVersion(1);
        data.resize(meshopt_encodeIndexBuffer(out, data.size(), corners.data(), count));
    } else {
        meshopt_encodeVertexVersion(0);
        data.resize(meshopt_encodeVertexBuffer(out, data.size(), plain.data(), count, stride));
    }
    return data;
}

} // namespace

Json draco_primitive(Builder& builder, const Columns& columns, const Array<Triangle>& triangles,
                     std::size_t material) {
    using Attribute = draco::GeometryAttribute;
    draco::Mesh mesh;
    mesh.set_num_points(columns.at("POSITION").count());
    for (const auto& [a, b, c] : triangles) {
        mesh.AddFace({draco::PointIndex(a), draco::PointIndex(b), draco::PointIndex(c)});
    }
    Json primitive = {{"material", material}};
    Json ids;
    for (const auto& [name, column] : columns) {
        Attribute form;
        form.Init(name == "POSITION" ? Attribute::POSITION
                  : name == "NORMAL" ? Attribute::NORMAL
                                     : Attribute::GENERIC,
                  nullptr, column.width, draco::DT_FLOAT32, false, column.stride(), 0);
        draco::PointAttribute* added =
            mesh.attribute(mesh.AddAttribute(form, true, column.count()));
        const std::string bytes = column.bytes(column.stride());
        added->buffer()->Write(0, bytes.data(), bytes.size());
        ids[name] = added->unique_id();
        primitive["attributes"][name] = builder.add("accessors", column.describe());
    }
    draco::Encoder encoder;
    for (const auto type : {Attribute::POSITION, Attribute::NORMAL, Attribute::GENERIC}) {
        encoder.SetAttributeQuantization(type, 12);
    }
    draco::EncoderBuffer stream;
    if (!encoder.EncodeMeshToBuffer(mesh, &stream).ok()) {
        throw std::logic_error("Draco cannot encode the test's mesh");
    }
    primitive["indices"] = builder.add("accessors", indices(triangles).describe());
    primitive["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", builder.add_view({stream.data(), stream.size()})}, {"attributes", ids}};
    return primitive;
}

Builder with_meshopt(const Builder& plain, bool keep_fallback) {
    const std::string extension = "EXT_meshopt_compression";
    Builder packed{plain.json, keep_fallback ? plain.bin : ""};
    for (Json& view : packed.json["bufferViews"]) {
        const bool triangles = !view.contains("byteStride");
        const std::size_t stride = view.value("byteStride", 2);
        const std::string bytes = plain.bin.substr(view["byteOffset"], view["byteLength"]);
        const std::string data = compress(bytes, stride, triangles);
        view["buffer"] = keep_fallback ? 0 : 1;
        view["extensions"][extension] = {
            {"buffer", 0},          {"byteOffset", packed.bin.size()}, {"byteLength", data.size()},
            {"byteStride", stride}, {"count", bytes.size() / stride},  {"mode", "ATTRIBUTES"}};
        if (triangles) {
            view["extensions"][extension]["mode"] = "TRIANGLES";
        }
        packed.bin += data + std::string(3 - (data.size() + 3) % 4, '\0');
    }
    packed.use_extension(extension, !keep_fallback);
    if (!keep_fallback) {
        packed.json["buffers"][1] = {{"byteLength", plain.bin.size()},
                                     {"extensions", {{extension, {{"fallback", true}}}}}};
    }
    return packed;
}

} // namespace leafwrap::test
