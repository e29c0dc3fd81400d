#pragma once

#include "draft.hpp"

/// Gives a draft the normals and tangents that it will be written with.
namespace leafwrap::pipeline {

/// Gives a mesh with no normals the flat ones that a renderer would draw it with. Triangles that
/// `smooth` marks as foliage are not split for that.
void add_missing_normals(Draft& draft, const Format& format, const Array<Leaf>& smooth = {});

/// Makes the artist's tangents perpendicular to the normals that the draft changed.
void rebuild_tangents(const FileDraft& file, Draft& draft);

/// Notes that an operation needs tangents, if the mesh has none.
void require_tangents(Draft& draft, Operation operation);

/// Generates the tangents that either operation requires.
void add_missing_tangents(const FileDraft& file, Draft& draft);

/// Mends the tangents that are no frame to pack in: zero, not unit or not perpendicular.
void repair_tangents(Draft& draft);

} // namespace leafwrap::pipeline
