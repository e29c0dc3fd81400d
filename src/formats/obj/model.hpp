#pragma once

#include "file.hpp"
#include "leafwrap/formats/document.hpp"

namespace leafwrap::obj {

/// A stamp is a comment, which goes on in further lines if it is long.
constexpr std::string_view stamp_opening = "# leafwrap ";
constexpr std::string_view stamp_sequel = "#+ ";

/// A face of a mesh. Its corners are the mesh's vertices from `first_vertex` on.
struct Face {
    std::uint32_t element;
    std::uint32_t first_vertex;
};

/// One file that an mtllib statement names, and where the name stands in the text.
struct Library {
    std::string path;
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// A scene, and what ties it to the file.
struct Model {
    std::shared_ptr<const File> file;
    Scene scene;
    /// For each mesh, in file order.
    std::vector<Array<Face>> faces;
    std::vector<Library> libraries;
    std::vector<Offset> stamp_lines;
    std::vector<Reference> references;
};

/// A mesh is the faces of one object, group and material. In a mesh that has normals or UVs, a
/// corner without them reads as zero.
Model read_model(const Bytes& bytes, const SideFileReader& side_files);

} // namespace leafwrap::obj
