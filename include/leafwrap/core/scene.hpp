#pragma once

#include "leafwrap/core/array.hpp"
#include "leafwrap/core/channel.hpp"
#include "leafwrap/core/math.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace leafwrap {

/// Vertices and the triangles over them, in object space. Where a format stores data by polygon
/// corner (FBX, OBJ), each corner is a vertex and polygons are triangulated in file order.
/// Positions are finite and indices are in range.
struct Mesh {
    std::string name;
    Array<Vec3> positions;
    Array<Triangle> triangles;
    /// Each triangle's index into Part::materials. Empty: all 0.
    Array<std::uint32_t> slots;

    Channel<Vec3> normals;
    /// The bitangent is w * (normal x xyz). Set k > 0 belongs to UV set k.
    std::vector<Channel<Vec4>> tangent_sets;
    /// As stored: see Format::v_points_down.
    std::vector<Channel<Vec2>> uv_sets;
    /// RGBA; alpha is 1 where the file has none.
    std::vector<Channel<Vec4>> color_sets;

    std::uint32_t slot(std::size_t triangle) const { return slots.empty() ? 0 : slots[triangle]; }
};

/// A picture that a material names: inside the file, or at a path relative to the file's folder.
struct Image {
    std::string path;
    Bytes embedded;
};

struct Material {
    enum class Alpha : std::uint8_t { opaque, mask, blend };

    std::string name;
    /// The file obliges a renderer to draw back faces, with the normal reversed.
    bool double_sided = false;
    /// Single-sided only because an earlier bake gave its triangles twins.
    bool was_double_sided = false;
    Alpha alpha = Alpha::opaque;
    float alpha_cutoff = 0.5F;
    /// Linear RGBA.
    Vec4 color = Vec4::Ones();
    /// Indices into Scene::images. Opacity is the colour image's alpha unless it has its own.
    std::optional<std::size_t> color_image;
    std::optional<std::size_t> opacity_image;
    std::size_t color_uv_set = 0;
    /// Applied to stored UVs, as (u, v, 1), before either image is read.
    Eigen::Matrix<float, 2, 3> uv_transform = Eigen::Matrix<float, 2, 3>::Identity();
    /// The UV set of the normal map, if there is one.
    std::optional<std::size_t> normal_uv_set;
};

struct Node {
    /// A level of a group that the format itself declares (FBX LodGroup, MSFT_lod). It is set on
    /// the level's top node and holds for all below. `group` is the same for a group's levels.
    struct Lod {
        std::size_t group = 0;
        int level = 0;
    };

    std::string name;
    std::optional<std::size_t> parent;
    std::optional<Lod> lod;
};

/// One placement of a mesh.
struct Part {
    std::size_t node = 0;
    std::size_t mesh = 0;
    /// From object space to the scene's: right-handed, Y up, and metres if the file has units.
    /// Finite, but it may be singular.
    Transform to_scene = Transform::Identity();
    /// Indices into Scene::materials, one for each slot that the mesh uses, and at least one.
    std::vector<std::size_t> materials;
    /// False where the format cannot give this placement a mesh of its own (GPU instancing).
    bool can_copy = true;
};

/// What a file's format can hold.
struct Format {
    /// For messages: "glTF", "FBX".
    std::string name;
    /// V is 0 at the top of a texture (glTF), not at the bottom.
    bool v_points_down = false;
    /// Material::double_sided means something.
    bool states_sidedness = false;
    /// Tangent, UV and colour sets can be written, and new ones added.
    bool adds_channels = true;
    /// Polygons share vertices, and new ones can be split off.
    bool splits_vertices = false;
    bool adds_twins = true;
    bool holds_stamp = true;
};

/// All that the baker knows of one file.
struct Scene {
    Format format;
    /// No cycles.
    std::vector<Node> nodes;
    /// In an order that no Edits can change, since stamps name parts by index.
    std::vector<Part> parts;
    std::vector<Mesh> meshes;
    /// Triangles with no material get an unnamed one.
    std::vector<Material> materials;
    std::vector<Image> images;
    /// The JSON text that an earlier bake left, or empty.
    std::string stamp;
};

/// A decoded image: sRGB with straight alpha, top row first.
struct Texture {
    int width = 0;
    int height = 0;
    Array<std::array<std::uint8_t, 4>> pixels;
};

/// One file of an asset. Sibling LOD files are several of these.
struct Source {
    /// The file's name without its folder.
    std::string name;
    /// The level that the file's name gives. It beats the names of the nodes.
    std::optional<int> lod;
    Scene scene;
    /// Decodes one of Scene::images, once. Null if it is missing or is no image.
    std::function<std::shared_ptr<const Texture>(std::size_t)> texture = [](std::size_t) {
        return nullptr;
    };
};

/// Checks what Mesh promises, and the limits. Every reader ends with it.
void validate(const Scene& scene);

} // namespace leafwrap
