#pragma once

#include "selection.hpp"

/// Sentences for the summary about what a user may not expect.
namespace leafwrap::pipeline {

/// Of settings that will not do what they seem to on this foliage.
void note_surprises(const Selection& selection, const StageOptions& options,
                    std::vector<std::string>& notes);

/// Of the normals and tangents that meshes were given because they had none.
void note_additions(std::span<FileDraft* const> files, std::vector<std::string>& notes);

} // namespace leafwrap::pipeline
