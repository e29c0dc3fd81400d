#pragma once

#include "draft.hpp"

#include <span>

namespace leafwrap::pipeline {

/// Where the options put packed directions.
Target pack_target(const StageOptions& options);

/// Notes in a section how the options pack.
void record_packing(Section& section, const StageOptions& options);

/// Refuses, before any work is done, payloads that the format cannot hold or that would replace
/// other data without leave. With leave, they displace the other operation's payloads.
void check_payloads(std::span<FileDraft* const> files, const StageOptions& options);

/// Completes the drafts of a file whose shading normals are final: tangents, smoothed normals and
/// every payload, packed in the frame that will be written.
void write_payloads(FileDraft& file);

/// Whether some lanes of a colour set are white throughout, and so hold nothing.
bool is_blank(const Mesh& mesh, const Target& target);

} // namespace leafwrap::pipeline
