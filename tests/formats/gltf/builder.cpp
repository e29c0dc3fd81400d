#include "builder.hpp"

#include "support/shapes.hpp"

#include <bit>
#include <cstring>

namespace leafwrap::test {
namespace {

std::string word(std::size_t value) {
    const auto narrow = static_cast<std::uint32_t>(value);
    return {reinterpret_cast<const char*>(&narrow), sizeof narrow};
}

void pad(std::string& bytes, char filler) { bytes.resize((bytes.size() + 3) / 4 * 4, filler); }

} // namespace

std::size_t size_of(int component) { return component >= u32 ? 4 : component >= i16 ? 2 : 1; }

std::string Column::bytes(std::size_t step) const {
    std::string stored(count() * step, '\0');
    const std::size_t size = size_of(component);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::int64_t bits = component == f32
                                      ? std::bit_cast<std::int32_t>(static_cast<float>(values[i]))
                                      : std::llround(values[i]);
        std::memcpy(&stored[i / width * step + i % width * size], &bits, size);
    }
    return stored;
}

Json Column::describe() const {
    Json json = {{"componentType", component}, {"count", count()}};
    if (normalized) {
        json["normalized"] = true;
    }
    json["type"] = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
    for (std::size_t k = 0; k < width; ++k) {
        double least = values[k];
        double most = values[k];
        for (std::size_t i = k; i < values.size(); i += width) {
            least = std::min(least, values[i]);
            most = std::max(most, values[i]);
        }
        json["min"].push_back(component == f32 ? Json(least) : Json(std::llround(least)));
        json["max"].push_back(component == f32 ? Json(most) : Json(std::llround(most)));
    }
    return json;
}

Column indices(const Array<Triangle>& triangles, int component) {
    const Array<std::uint32_t> values = triangles.as<std::uint32_t>();
    return {{values.begin(), values.end()}, 1, component};
}

Column quantize(Column column, int component) {
    const bool is_signed = component == i8 || component == i16;
    const double scale = std::exp2(8 * size_of(component) - (is_signed ? 1 : 0)) - 1;
    for (double& value : column.values) {
        value = std::round(value * scale);
    }
    return {std::move(column.values), column.width, component, true};
}

Columns columns_of(const Mesh& mesh) {
    return {{"POSITION", floats(mesh.positions)},
            {"NORMAL", floats(mesh.normals.values())},
            {"TEXCOORD_0", floats(mesh.uv_sets[0].values())}};
}

std::size_t Builder::add(const std::string& list, const Json& item) {
    json[list].push_back(item);
    return json[list].size() - 1;
}

std::size_t Builder::add_view(const std::string& bytes, const Json& fields) {
    Json view = {{"buffer", 0}, {"byteOffset", bin.size()}, {"byteLength", bytes.size()}};
    view.update(fields);
    bin += bytes;
    pad(bin, '\0');
    return add("bufferViews", view);
}

std::size_t Builder::add_accessor(const Column& column) {
    const std::size_t size = column.width * size_of(column.component);
    const std::size_t step = column.width == 1 ? size : column.stride();
    Json accessor = {
        {"bufferView",
         add_view(column.bytes(step), step == size ? Json::object() : Json{{"byteStride", step}})}};
    accessor.update(column.describe());
    return add("accessors", accessor);
}

std::size_t Builder::add_sparse(const Column& column, bool with_base) {
    Column base = column;
    Column places{.component = u16};
    Column apart{.width = column.width};
    for (std::size_t row = 0; row < column.count(); row += 3) {
        places.values.push_back(static_cast<double>(row));
        for (std::size_t k = 0; k < column.width; ++k) {
            apart.values.push_back(std::exchange(base.values[row * column.width + k], 0));
        }
    }
    Json accessor = column.describe();
    if (with_base) {
        accessor["bufferView"] = add_view(base.bytes(base.stride()));
    }
    accessor["sparse"] = {
        {"count", places.count()},
        {"indices", {{"bufferView", add_view(places.bytes(2))}, {"componentType", u16}}},
        {"values", {{"bufferView", add_view(apart.bytes(apart.stride()))}}}};
    return add("accessors", accessor);
}

Json Builder::add_attributes(const Columns& columns) {
    Json attributes;
    for (const auto& [name, column] : columns) {
        attributes[name] = add_accessor(column);
    }
    return attributes;
}

Json Builder::primitive(const Mesh& mesh, std::size_t material) {
    return {{"attributes", add_attributes(columns_of(mesh))},
            {"indices", add_accessor(indices(mesh.triangles))},
            {"material", material}};
}

std::size_t Builder::add_node(const std::string& name, const std::vector<Json>& primitives) {
    const std::size_t mesh = add("meshes", {{"name", name}, {"primitives", primitives}});
    const std::size_t node = add("nodes", {{"name", name}, {"mesh", mesh}});
    json["scenes"][0]["nodes"].push_back(node);
    return node;
}

void Builder::use_extension(const std::string& name, bool required) {
    add("extensionsUsed", name);
    if (required) {
        add("extensionsRequired", name);
    }
}

std::string Builder::text(const std::string& uri, int indent) const {
    Json whole = json;
    if (!whole["buffers"][0].contains("byteLength")) {
        whole["buffers"][0]["byteLength"] = bin.size();
    }
    if (!uri.empty()) {
        whole["buffers"][0]["uri"] = uri;
    }
    return whole.dump(indent);
}

Bytes Builder::glb() const {
    std::string head = text("");
    pad(head, ' ');
    return to_bytes("glTF" + word(2) + word(28 + head.size() + bin.size()) + word(head.size()) +
                    "JSON" + head + word(bin.size()) + std::string("BIN\0", 4) + bin);
}

Builder with_materials() {
    Builder builder;
    builder.add("materials", {{"name", "bark"}});
    builder.add("materials", {{"name", "leaves"}, {"doubleSided", true}, {"alphaMode", "MASK"}});
    return builder;
}

Builder plain_tree(std::size_t cards) {
    Builder builder = with_materials();
    builder.add_node("bark", {builder.primitive(trunk(), 0)});
    builder.add_node("leaves", {builder.primitive(random_crown(1, cards), 1)});
    return builder;
}

} // namespace leafwrap::test
