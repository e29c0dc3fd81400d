#pragma once

#include "leafwrap/preview/exhibit.hpp"

// The rules for drawing a part, which the sheet and the page share.

namespace leafwrap {

bool has_foliage(const Subject::Label& label);

/// Whether a triangle is foliage. It may be one of the twins that follow `before`'s triangles.
bool is_foliage(const Subject::Label& label, std::size_t triangle);

/// The linear colour for a material with no picture, whose own is often left white.
Vec3 plain_color(const Vec3& own, const Subject::Label& label, bool foliage);

const Scene& scene_of(const Subject& subject, const Exhibit::Piece& piece, bool baked);
const Subject::Label& label_of(const Subject& subject, const Exhibit::Piece& piece);

/// The vertex colours that multiply the material's. Empty where there are none, where they hold
/// data, or where a missing texture leaves the part plain.
Array<Vec4> tints(const Subject& subject, const Exhibit::Piece& piece, bool baked);

/// The colour set that holds a baked mesh's occlusion. Empty if it has none.
Array<Vec4> occlusion_colors(const Subject& subject, const Subject::Label& label, const Mesh& mesh);

/// Unit normals in object space: the mesh's own, or its faces' where it has none that are usable.
Array<Vec3> shading_normals(const Mesh& mesh);

/// The packed channel with this content, or null.
const PackedChannel* find_packed(const Subject& subject, std::string_view content);

/// A baked mesh's packed pairs as they are stored. Empty if the bake packed nothing on this part,
/// or it lacks the tangents that they need.
Array<Vec2> stored_pairs(const Subject::Label& label, const Mesh& mesh,
                         const PackedChannel& packed);

/// Those pairs as unit directions in object space.
Array<Vec3> unpack_directions(const Subject::Label& label, const Mesh& mesh, const Format& format,
                              const PackedChannel& packed);

/// One of a mesh's sets of a kind. Empty if it has no such set.
template <class T>
Array<T> set_values(const std::vector<Channel<T>>& sets, std::size_t set) {
    return set < sets.size() ? sets[set].values() : Array<T>();
}

} // namespace leafwrap
