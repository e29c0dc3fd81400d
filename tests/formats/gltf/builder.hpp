#pragma once

#include "leafwrap/core/scene.hpp"

#include <nlohmann/json.hpp>

#include <map>

/// Writes glTF for the tests, with no code in common with the program's writer.
namespace leafwrap::test {

using Json = nlohmann::ordered_json;

enum Component : int { i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126 };

std::size_t size_of(int component);

/// An accessor's values as they are stored: a normalized byte is 0 to 255.
struct Column {
    std::vector<double> values;
    std::size_t width = 1;
    int component = f32;
    bool normalized = false;

    std::size_t count() const { return values.size() / width; }
    /// An element's size, rounded up to four bytes.
    std::size_t stride() const { return (width * size_of(component) + 3) / 4 * 4; }
    std::string bytes(std::size_t step) const;
    /// An accessor with bounds, but no view.
    Json describe() const;
};

template <class T>
Column floats(const Array<T>& items) {
    const Array<float> values = items.template as<float>();
    return {{values.begin(), values.end()}, sizeof(T) / sizeof(float)};
}
Column indices(const Array<Triangle>& triangles, int component = u16);
/// Normalized integers.
Column quantize(Column column, int component);

/// By attribute name.
using Columns = std::map<std::string, Column>;
Columns columns_of(const Mesh& mesh);

/// A document with one buffer. Each function that adds something gives its index.
struct Builder {
    Json json = {{"asset", {{"version", "2.0"}}}};
    std::string bin;

    std::size_t add(const std::string& list, const Json& item);
    std::size_t add_view(const std::string& bytes, const Json& fields = Json::object());
    /// With a view of its own. One that is narrower than two components is packed.
    std::size_t add_accessor(const Column& column);
    /// Stores every third element apart, over a base with zeros there or over no base at all.
    std::size_t add_sparse(const Column& column, bool with_base);
    /// A primitive's "attributes".
    Json add_attributes(const Columns& columns);
    Json primitive(const Mesh& mesh, std::size_t material);
    /// A root node, and a mesh of the same name.
    std::size_t add_node(const std::string& name, const std::vector<Json>& primitives);
    void use_extension(const std::string& name, bool required = false);

    /// The JSON, whose buffer has this URI.
    std::string text(const std::string& uri, int indent = -1) const;
    Bytes glb() const;
};

/// Has no meshes yet. Material 0 is "bark", and material 1 is double-sided "leaves".
Builder with_materials();

/// Nodes, meshes and materials 0 and 1 are "bark" and "leaves". Each accessor has its own view.
Builder plain_tree(std::size_t cards = 12);

} // namespace leafwrap::test
