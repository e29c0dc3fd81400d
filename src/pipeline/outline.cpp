#include "channels.hpp"
#include "fingerprints.hpp"
#include "frames.hpp"
#include "leafwrap/pipeline/option_table.hpp"
#include "notes.hpp"
#include "operations.hpp"

#include <deque>

namespace leafwrap::pipeline {
namespace {

bool takes_outline(const Scene& scene, std::size_t part, const SurveyOptions& options) {
    const Mesh& mesh = scene.meshes[scene.parts[part].mesh];
    std::vector<bool> used(scene.parts[part].materials.size());
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const std::uint32_t slot = mesh.slot(triangle);
        if (!used[slot] && !is_left_out(scene, part, slot, options)) {
            return true;
        }
        used[slot] = true;
    }
    return false;
}

/// Drafts each mesh that takes an outline, and says whether there is anything to do.
bool plan(FileDraft& file, const Options& options) {
    const Scene& scene = file.history.bare;
    std::uint64_t shapes = 0;
    std::size_t triangles = 0;
    std::vector<bool> outlined(scene.meshes.size());
    for (std::size_t part = 0; part < scene.parts.size(); ++part) {
        if (outlined[scene.parts[part].mesh] || !takes_outline(scene, part, options.survey)) {
            continue;
        }
        outlined[scene.parts[part].mesh] = true;
        const bool is_recorded = file.history.meshes.contains(scene.parts[part].mesh);
        Draft& draft = file.draft_for(
            is_recorded ? file.history.meshes.at(scene.parts[part].mesh).record.part : part, false);
        draft.record.work.outline.emplace();
        draft.payloads.push_back({Operation::outline, "outline", pack_target(options.stages)});
        if (options.stages.tangents == Tangents::always && !draft.mesh.uv_sets.empty()) {
            require_tangents(draft, Operation::outline);
        }
        shapes += hash_shape(draft.mesh.positions, draft.mesh.triangles);
        triangles += draft.mesh.triangles.size();
    }
    file.section.settings = settings_digest(options, Operation::outline);
    file.section.reference = Digest().add(shapes).hex();
    record_packing(file.section, options.stages);
    if (file.is_up_to_date()) {
        file.result.state = FileResult::State::up_to_date;
        return false;
    }
    file.result.triangles_baked = triangles;
    return triangles > 0 || file.history.sections.outline;
}

} // namespace

BakeResult outline(const Asset& asset, const Options& options) {
    BakeResult result;
    Stopwatch stopwatch(result.times);
    std::deque<FileDraft> files;
    std::vector<FileDraft*> stale;
    for (const Source& source : asset.sources) {
        if (plan(files.emplace_back(source, Operation::outline), options)) {
            stale.push_back(&files.back());
        }
    }
    check_payloads(stale, options.stages);
    stopwatch.ended("survey");
    for (FileDraft* file : stale) {
        write_payloads(*file);
        finish(*file);
    }
    stopwatch.ended("channels");
    note_additions(stale, result.notes);
    for (FileDraft& file : files) {
        result.files.push_back(std::move(file.result));
    }
    return result;
}

} // namespace leafwrap::pipeline
