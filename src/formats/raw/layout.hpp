#pragma once

#include "codec.hpp"
#include "formula.hpp"
#include "leafwrap/formats/raw/raw.hpp"

namespace leafwrap {
namespace raw {

/// In the formulas of a range, and of the fields that they use: which repetition this is, from 0.
constexpr std::string_view repetition_name = "i";

/// An unsigned number in the file.
struct Field {
    Formula offset;
    std::size_t bytes = 4;
    /// The values that the layout describes, such as versions. Empty: any.
    std::vector<std::uint64_t> accepted;
};

struct Attribute {
    /// From the start of the vertex data.
    Formula offset;
    Formula stride;
    VectorType type;
    /// A fourth component gives the side on which the binormal lies.
    bool has_sign = false;
};

struct Indices {
    Formula offset;
    Formula count;
    std::size_t bytes = 2;
};

struct Range {
    std::string name;
    Formula repeat = constant(1);
    std::optional<Formula> lod;
    Formula first;
    /// Nothing: to the end.
    std::optional<Formula> count;
    Formula base_vertex;
};

} // namespace raw

/// Every name in its formulas is a field, and no field depends on itself.
struct RawLayout {
    std::vector<std::string> extensions;
    std::string magic;
    std::endian byte_order = std::endian::little;
    Transform to_scene = Transform::Identity();
    std::optional<raw::Formula> file_size;
    std::map<std::string, raw::Field> fields;

    raw::Formula vertex_offset;
    raw::Formula vertex_count;
    raw::Attribute position;
    raw::Attribute normal;
    std::optional<raw::Attribute> tangent;
    std::optional<raw::Attribute> binormal;
    /// Nothing: each three vertices are a triangle.
    std::optional<raw::Indices> indices;
    /// At least one.
    std::vector<raw::Range> ranges;
};

} // namespace leafwrap
