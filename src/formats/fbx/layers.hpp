#pragma once

#include "polygons.hpp"

// A Geometry holds its channels as layer elements, which `Layer` records list by type and index.

namespace leafwrap::fbx {

/// The names of one type of layer element's records.
struct LayerKind {
    std::string_view element;
    std::string_view values;
    std::string_view indices;
    /// A fourth component, which the FBX SDK stores apart.
    std::string_view fourth;
    std::size_t width = 0;
};

constexpr LayerKind normal_layer{"LayerElementNormal", "Normals", "NormalsIndex", "NormalsW", 3};
constexpr LayerKind binormal_layer{"LayerElementBinormal", "Binormals", "BinormalsIndex",
                                   "BinormalsW", 3};
constexpr LayerKind tangent_layer{"LayerElementTangent", "Tangents", "TangentsIndex", "TangentsW",
                                  3};
constexpr LayerKind color_layer{"LayerElementColor", "Colors", "ColorIndex", "", 4};
constexpr LayerKind uv_layer{"LayerElementUV", "UV", "UVIndex", "", 2};

/// The number that a layer element or a Layer gives itself.
std::int32_t index_of(const Record& record);

/// What a layer element has one entry for.
enum class Mapping : std::uint8_t { nothing, corner, point, polygon, edge, whole_mesh };
Mapping mapping_of(const Record& element);

/// The record through which an element's entries pick its values, or null if they are in order.
const Record* indices_of(const Record& element);

/// Files also hold elements that are mere placeholders.
bool has_values(const Record& element, const LayerKind& kind);

/// The element of this kind with this index of its own, or null.
const Record* find_element(const Record& geometry, const LayerKind& kind, std::int32_t index);

/// `kind.width` floats or doubles for each corner, in any mapping and reference mode. They are
/// zero where the element gives none.
template <class T>
Array<T> read_corners(const Record& element, const LayerKind& kind, const Polygons& polygons);

/// Replaces an element's values with `kind.width` for each corner. Its other records stay.
void write_corners(Record& element, const LayerKind& kind, const Polygons& polygons,
                   const Array<double>& values);

/// Gives an element another's values, in their mapping and as the bytes that they are stored as.
void copy_values(const Record& from, Record& to, const LayerKind& kind);

/// Adds an element with no values, and lists it in `layer`, or after the last Layer that has one of
/// its kind. Where it goes does not depend on the order in which elements are added.
Record& add_element(Record& geometry, const LayerKind& kind, std::int32_t index,
                    const std::string& name, std::int32_t layer);

/// Undoes add_element. `element` is one of the geometry's own records.
void remove_element(Record& geometry, const Record& element);

} // namespace leafwrap::fbx
