#pragma once

#include "rows.hpp"

#include <memory>

namespace draco {
class Mesh;
}

namespace leafwrap::gltf {

constexpr const char* draco_extension = "KHR_draco_mesh_compression";

/// One decoded primitive.
class DracoMesh {
public:
    /// `corners` is how many the primitive declares. Throws an input or limit Error.
    DracoMesh(const Bytes& data, std::size_t corners);

    std::size_t vertex_count() const;
    Array<std::uint32_t> indices() const;
    /// The attribute with this unique id, in the shape that its accessor declares.
    Rows attribute(std::size_t id, const Shape& shape) const;

private:
    std::shared_ptr<const draco::Mesh> mesh_;
};

/// Quantizing leaves floats a little outside what glTF allows an attribute of this name: a
/// tangent's sign, a colour's range, the sum of a vertex's weights.
Rows restore_range(const Rows& rows, std::string_view attribute, bool only_weights);

} // namespace leafwrap::gltf
