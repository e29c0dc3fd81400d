#include "leafwrap/preview/exhibit.hpp"

#include "appearance.hpp"

#include <fmt/format.h>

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
        } else if (has_foliage(label)) {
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

/// Whether some of a mesh's cards are points: more than a careless export leaves by accident.
bool has_facing_cards(const Mesh& mesh, const Subject::Label& label) {
    std::size_t points = 0;
    for (std::size_t index = 0; has_foliage(label) && index < mesh.triangles.size(); ++index) {
        const auto& [a, b, c] = mesh.triangles[index];
        if (mesh.positions[a] == mesh.positions[b] && mesh.positions[a] == mesh.positions[c]) {
            ++points;
        }
    }
    return points > mesh.triangles.size() / 100;
}

/// Names no folder: previews are passed around, and paths in assets often hold a user's name.
std::string texture_note(const Material& material, const Image& image) {
    const std::string file = image.path.substr(image.path.find_last_of("/\\") + 1);
    return fmt::format("Material \"{}\" is drawn plain: {}.", material.name,
                       image.embedded.empty() && !file.empty()
                           ? fmt::format("its texture {} is missing or unreadable", file)
                           : "its texture is damaged, or of a kind such as WebP or KTX2");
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

std::vector<std::string> drawing_notes(const Subject& subject, std::span<const Exhibit> shown) {
    std::set<std::pair<std::size_t, std::size_t>> meshes;
    std::set<std::pair<std::size_t, std::size_t>> materials;
    std::set<std::string> notes;
    for (const Exhibit& exhibit : shown) {
        for (const Exhibit::Level& level : exhibit.levels) {
            for (const Piece& piece : level.pieces) {
                const Scene& scene = subject.files[piece.file].before.scene;
                const Part& part = scene.parts[piece.part];
                if (meshes.emplace(piece.file, part.mesh).second &&
                    has_facing_cards(scene.meshes[part.mesh], label_of(subject, piece))) {
                    notes.emplace("Cards with no area, which a shader turns to the camera, are "
                                  "baked but not drawn.");
                }
                for (const std::size_t material : part.materials) {
                    materials.emplace(piece.file, material);
                }
            }
        }
    }
    for (const auto& [file, index] : materials) {
        const Source& source = subject.files[file].before;
        const Material& material = source.scene.materials[index];
        for (const auto& image : {material.color_image, material.opacity_image}) {
            if (image && !source.texture(*image)) {
                notes.insert(texture_note(material, source.scene.images[*image]));
            }
        }
    }
    return {notes.begin(), notes.end()};
}

} // namespace leafwrap
