#pragma once

#include "selection.hpp"

/// Refusals of a wrap that would lose an artist's work, or differ from a bake of the original.
namespace leafwrap::pipeline {

/// Before any work. `canvas` is null for a mesh that is no longer foliage.
void guard_originals(const FileDraft& file, const Draft& draft, const Canvas* canvas,
                     const Options& options);

/// Whether a file with no stamp already holds these directions, as closely as 8 bits can.
bool looks_baked(const Canvas& canvas);

/// Before the normals are replaced.
void guard_custom_normals(const Canvas& canvas, const Options& options);

} // namespace leafwrap::pipeline
