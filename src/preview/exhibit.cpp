#include "leafwrap/preview/exhibit.hpp"

#include "leafwrap/geometry/octahedral.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace leafwrap {
namespace {

using Piece = Exhibit::Piece;

/// A neighbour is at most this many times a plant's size: a bare trunk is, the ground is not.
constexpr double largest_neighbour = 2.5;
/// The widest gap between a plant and a neighbour, as a share of the plant's size.
constexpr double neighbour_gap = 0.05;

const Subject::Label& label_of(const Subject& subject, const Piece& piece) {
    return subject.files[piece.file].labels[piece.part];
}

Box3d bounds_of(const Subject& subject, const std::vector<Piece>& pieces) {
    Box3d bounds;
    for (const Piece& piece : pieces) {
        const Scene& scene = subject.files[piece.file].before.scene;
        const Part& part = scene.parts[piece.part];
        for (const Vec3& position : scene.meshes[part.mesh].positions) {
            bounds.extend(part.to_scene * position.cast<double>());
        }
    }
    return bounds;
}

/// A bake gives each instanced twig a mesh of its own, so foliage that is still placed twice
/// afterwards belongs to another instance of the whole plant.
std::vector<Piece> first_instance(const Subject& subject, const std::vector<Piece>& pieces) {
    std::set<std::pair<std::size_t, std::size_t>> seen;
    std::vector<Piece> firsts;
    bool instanced = false;
    for (const Piece& piece : pieces) {
        const Subject::Label& label = label_of(subject, piece);
        if (seen.emplace(piece.file, subject.files[piece.file].after.parts[piece.part].mesh)
                .second) {
            firsts.push_back(piece);
        } else if (label.role == "foliage" || !label.foliage.empty()) {
            instanced = true;
        }
    }
    return instanced ? firsts : pieces;
}

void add_neighbours(const Subject& subject, const std::vector<Piece>& candidates,
                    std::vector<Piece>& pieces) {
    const Box3d plant = bounds_of(subject, pieces);
    const double size = plant.diagonal().norm();
    for (const Piece& candidate : candidates) {
        const Box3d bounds = bounds_of(subject, {candidate});
        if (bounds.diagonal().norm() <= largest_neighbour * size &&
            bounds.exteriorDistance(plant) <= neighbour_gap * size) {
            pieces.push_back(candidate);
        }
    }
}

Exhibit make_exhibit(const Subject& subject, std::optional<std::size_t> plant,
                     const std::vector<Piece>& pieces) {
    std::map<int, std::vector<Piece>> by_lod;
    for (const Piece& piece : pieces) {
        by_lod[label_of(subject, piece).lod].push_back(piece);
    }
    Exhibit exhibit{.name = plant ? subject.plants[*plant].name : subject.title,
                    .plant = plant,
                    .bounds = bounds_of(subject, pieces)};
    for (auto& [lod, level] : by_lod) {
        exhibit.levels.push_back({lod, std::move(level)});
    }
    return exhibit;
}

/// The stored pairs, or nothing if the mesh has no such set.
Buffer<Vec2> stored_pairs(const Mesh& mesh, const Subject::Packed& packed) {
    Buffer<Vec2> pairs;
    if (packed.color_channels && packed.set < mesh.color_sets.size()) {
        const auto [first, second] = *packed.color_channels;
        for (const Vec4& color : mesh.color_sets[packed.set].values()) {
            pairs.emplace_back(color[first], color[second]);
        }
    } else if (!packed.color_channels && packed.set < mesh.uv_sets.size()) {
        const Array<Vec2> uvs = mesh.uv_sets[packed.set].values();
        pairs.assign(uvs.begin(), uvs.end());
    }
    return pairs;
}

} // namespace

std::vector<Exhibit> exhibits(const Subject& subject) {
    std::map<std::size_t, std::vector<Piece>> by_plant;
    std::vector<Piece> loose;
    for (std::size_t file = 0; file < subject.files.size(); ++file) {
        const Scene& scene = subject.files[file].before.scene;
        for (std::size_t part = 0; part < scene.parts.size(); ++part) {
            const Subject::Label& label = label_of(subject, {file, part});
            if (label.role != "collider" &&
                !scene.meshes[scene.parts[part].mesh].triangles.empty()) {
                (label.plant ? by_plant[*label.plant] : loose).push_back({file, part});
            }
        }
    }
    std::vector<Exhibit> result;
    for (const auto& [plant, all] : by_plant) {
        std::vector<Piece> pieces = first_instance(subject, all);
        if (by_plant.size() == 1) {
            add_neighbours(subject, loose, pieces);
        }
        result.push_back(make_exhibit(subject, plant, pieces));
    }
    if (result.empty() && !loose.empty()) {
        result.push_back(make_exhibit(subject, std::nullopt, loose));
    }
    return result;
}

bool is_foliage(const Subject::Label& label, std::size_t triangle) {
    if (label.foliage.empty()) {
        return label.role == "foliage";
    }
    return triangle >= label.foliage.size() || label.foliage[triangle] != 0;
}

Array<Vec3> shading_normals(const Mesh& mesh) {
    Buffer<Vec3> normals(mesh.positions.size(), Vec3::Zero());
    for (const Triangle& corners : mesh.triangles) {
        const Vec3& origin = mesh.positions[corners[0]];
        const Vec3 facing =
            (mesh.positions[corners[1]] - origin).cross(mesh.positions[corners[2]] - origin);
        for (const std::uint32_t corner : corners) {
            normals[corner] += facing;
        }
    }
    const Array<Vec3> own = mesh.normals.values();
    for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
        const Vec3 facing = unit_or(normals[vertex], up());
        normals[vertex] = own.empty() ? facing : unit_or(own[vertex], facing);
    }
    return normals;
}

Array<Vec3> unpack_directions(const Mesh& mesh, const Format& format,
                              const Subject::Packed& packed) {
    const Buffer<Vec2> pairs = stored_pairs(mesh, packed);
    const Array<Vec4> tangents =
        mesh.tangent_sets.empty() ? Array<Vec4>() : mesh.tangent_sets.front().values();
    if (pairs.empty() || (packed.tangent_space && tangents.empty())) {
        return {};
    }
    const Array<Vec3> normals = shading_normals(mesh);
    Buffer<Vec3> directions(pairs.size());
    for (std::size_t vertex = 0; vertex < pairs.size(); ++vertex) {
        Vec2 pair = pairs[vertex];
        if (format.v_points_down && !packed.color_channels) {
            pair.y() = 1 - pair.y();
        }
        Vec3 direction = octahedral_decode(packed.signed_range ? pair : 2 * pair - Vec2::Ones());
        const Vec3& normal = normals[vertex];
        if (packed.tangent_space) {
            const Vec3 tangent = tangents[vertex].head<3>();
            const Vec3 bitangent = tangents[vertex].w() * normal.cross(tangent);
            direction =
                direction.x() * tangent + direction.y() * bitangent + direction.z() * normal;
        }
        directions[vertex] = unit_or(direction, normal);
    }
    return directions;
}

} // namespace leafwrap
