#include "appearance.hpp"

#include "leafwrap/geometry/octahedral.hpp"

#include <algorithm>

namespace leafwrap {

bool has_foliage(const Subject::Label& label) {
    return label.role == "foliage" || !label.foliage.empty();
}

bool is_foliage(const Subject::Label& label, std::size_t triangle) {
    if (label.foliage.empty()) {
        return label.role == "foliage";
    }
    return triangle >= label.foliage.size() || label.foliage[triangle] != 0;
}

Vec3 plain_color(const Vec3& own, const Subject::Label& label, bool foliage) {
    const bool grey = own.maxCoeff() - own.minCoeff() < 0.01F;
    if (grey && foliage) {
        return {0.16F, 0.34F, 0.06F};
    }
    if (grey && label.role == "wood") {
        return {0.2F, 0.12F, 0.07F};
    }
    // Leaves room for the sun, which would burn white out.
    return own.cwiseMin(0.6F);
}

const Scene& scene_of(const Subject& subject, const Exhibit::Piece& piece, bool baked) {
    const Subject::File& file = subject.files[piece.file];
    return baked ? file.after : file.before.scene;
}

const Subject::Label& label_of(const Subject& subject, const Exhibit::Piece& piece) {
    return subject.files[piece.file].labels[piece.part];
}

Array<Vec4> tints(const Subject& subject, const Exhibit::Piece& piece, bool baked) {
    constexpr int alpha_channel = 3;
    const Subject::Label& label = label_of(subject, piece);
    const Scene& scene = scene_of(subject, piece, baked);
    const Part& part = scene.parts[piece.part];
    const Mesh& mesh = scene.meshes[part.mesh];
    const bool is_plain = std::ranges::any_of(part.materials, [&](std::size_t material) {
        const std::optional<std::size_t>& image = scene.materials[material].color_image;
        return image && !subject.files[piece.file].before.texture(*image);
    });
    const bool holds_occlusion = subject.occlusion && subject.occlusion->set == 0 &&
                                 subject.occlusion->channel != alpha_channel && has_foliage(label);
    const bool holds_packed = std::ranges::any_of(subject.packed, [&](const PackedChannel& packed) {
        return packed.color_channels && packed.set == 0 &&
               !stored_pairs(label, mesh, packed).empty();
    });
    // Only glTF says that they are a tint. Elsewhere they are as likely to hold wind.
    const bool tinted =
        scene.format.states_sidedness && !is_plain && !(baked && (holds_occlusion || holds_packed));
    return tinted ? set_values(mesh.color_sets, 0) : Array<Vec4>();
}

Array<Vec4> occlusion_colors(const Subject& subject, const Subject::Label& label,
                             const Mesh& mesh) {
    return subject.occlusion && has_foliage(label)
               ? set_values(mesh.color_sets, subject.occlusion->set)
               : Array<Vec4>();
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

const PackedChannel* find_packed(const Subject& subject, std::string_view content) {
    const auto found = std::ranges::find(subject.packed, content, &PackedChannel::content);
    return found == subject.packed.end() ? nullptr : &*found;
}

Array<Vec2> stored_pairs(const Subject::Label& label, const Mesh& mesh,
                         const PackedChannel& packed) {
    const bool on_this_part = packed.content == "outline"
                                  ? label.role != "excluded" && label.role != "collider"
                                  : has_foliage(label);
    if (!on_this_part || (packed.tangent_space && set_values(mesh.tangent_sets, 0).empty())) {
        return {};
    }
    if (!packed.color_channels) {
        return set_values(mesh.uv_sets, packed.set);
    }
    const auto [first, second] = *packed.color_channels;
    Buffer<Vec2> pairs;
    for (const Vec4& color : set_values(mesh.color_sets, packed.set)) {
        pairs.emplace_back(color[first], color[second]);
    }
    return pairs;
}

Array<Vec3> unpack_directions(const Subject::Label& label, const Mesh& mesh, const Format& format,
                              const PackedChannel& packed) {
    const Array<Vec2> pairs = stored_pairs(label, mesh, packed);
    if (pairs.empty()) {
        return {};
    }
    const Array<Vec4> tangents = set_values(mesh.tangent_sets, 0);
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
