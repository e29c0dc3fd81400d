#include "channels.hpp"
#include "fingerprints.hpp"
#include "frames.hpp"
#include "guards.hpp"
#include "leafwrap/core/parallel.hpp"
#include "leafwrap/pipeline/option_table.hpp"
#include "notes.hpp"
#include "operations.hpp"
#include "plant_bake.hpp"

namespace leafwrap::pipeline {
namespace {

using State = FileResult::State;

/// Fills in each file's section, and from it the state that the file will end in.
void decide_states(std::deque<FileDraft>& files, const Survey& survey, const Selection& selection,
                   const PlantContext& context, const Options& options) {
    std::vector<std::uint64_t> references(files.size());
    std::vector<bool> has_foliage(files.size());
    for (std::size_t index = 0; index < survey.plants.size(); ++index) {
        const Plant& plant = survey.plants[index];
        const std::uint64_t reference = reference_hash(plant, selection.shares[index], context);
        std::map<std::size_t, bool> holds_reference;
        for (const Share& share : selection.shares[index]) {
            references[share.member->source] +=
                Digest().add(reference).add(share.placed_shape).value();
            holds_reference[share.member->source] |= share.member->lod == plant.reference_lod;
        }
        for (const auto& [source, holds] : holds_reference) {
            has_foliage[source] = true;
            Section& section = files[source].section;
            section.reference_lod = std::max(section.reference_lod, plant.reference_lod);
            section.reference_elsewhere |= !holds;
        }
    }
    const std::string settings = settings_digest(options, Operation::wrap);
    for (std::size_t source = 0; source < files.size(); ++source) {
        FileDraft& file = files[source];
        Section& section = file.section;
        section.settings = settings;
        section.reference = Digest().add(references[source]).hex();
        if (options.stages.pack != Pack::none) {
            record_packing(section, options.stages);
        }
        const auto& earlier = file.history.sections.wrap;
        if (file.is_up_to_date()) {
            file.result.state = State::up_to_date;
        } else if (file.history.intact.wrap &&
                   (earlier->reference_lod < section.reference_lod ||
                    (earlier->reference_elsewhere && !section.reference_elsewhere))) {
            file.result.state = State::no_reference;
        } else if (has_foliage[source] || file.history.intact.wrap) {
            file.result.state = State::baked;
        }
    }
}

/// Lists the payloads of the files to bake, and refuses what cannot be done, before any fitting.
void plan(const std::vector<FileDraft*>& stale, Selection& selection, const Options& options) {
    const StageOptions& stages = options.stages;
    std::map<const Draft*, const Canvas*> canvases;
    for (Canvas& canvas : selection.canvases) {
        canvases[canvas.draft] = &canvas;
        std::vector<Payload>& payloads = canvas.draft->payloads;
        if (stages.pack != Pack::none) {
            payloads.push_back({Operation::wrap,
                                pack_words.at(static_cast<std::size_t>(stages.pack)),
                                pack_target(stages)});
        }
        if (!stages.occlusion_lanes.empty()) {
            payloads.push_back(
                {Operation::wrap,
                 "occlusion",
                 {static_cast<std::size_t>(stages.color_set), stages.occlusion_lanes}});
            canvas.light.assign(canvas.directions.size(), std::numeric_limits<float>::quiet_NaN());
        }
    }
    for (const FileDraft* file : stale) {
        for (const auto& entry : file->drafts) {
            guard_originals(*file, entry.second, canvases[&entry.second], options);
        }
    }
    check_payloads(stale, stages);
}

bool wants_tangents(const Canvas& canvas, Tangents tangents) {
    const Scene& scene = canvas.file->history.bare;
    const std::vector<std::size_t>& materials = scene.parts[canvas.draft->record.part].materials;
    if (!scene.format.adds_channels || canvas.draft->record.uv_sets == 0) {
        return false;
    }
    const auto is_mapped = [&](std::size_t material) {
        return scene.materials[material].normal_uv_set.has_value();
    };
    if (tangents == Tangents::always ||
        std::none_of(materials.begin(), materials.end(), is_mapped)) {
        return tangents == Tangents::always;
    }
    for (std::size_t i = 0; i < canvas.leaves.size(); ++i) {
        if (canvas.leaves[i] != Leaf::none && is_mapped(materials[canvas.draft->mesh.slot(i)])) {
            return true;
        }
    }
    return false;
}

/// Moves a canvas's values into its draft.
void commit(Canvas& canvas, const Options& options) {
    const StageOptions& stages = options.stages;
    Draft& draft = *canvas.draft;
    const bool is_baked_already = looks_baked(canvas);
    const Array<Vec3> directions = std::move(canvas.directions);
    for (Payload& payload : draft.payloads) {
        if (payload.content == "wrapped") {
            payload.directions = directions;
        } else if (payload.content == "original") {
            payload.directions = draft.mesh.normals.values();
        } else if (payload.content == "occlusion") {
            payload.light = std::exchange(canvas.light, {});
        }
    }
    if (wants_tangents(canvas, stages.tangents)) {
        require_tangents(draft, Operation::wrap);
    }
    if (!stages.writes_normals()) {
        draft.edit.changed = {};
        return;
    }
    if (!is_baked_already) {
        guard_custom_normals(canvas, options);
    }
    draft.mesh.normals = Channel<Vec3>(directions, draft.mesh.normals.name());
    draft.writes_normals = true;
    draft.record.wrapped = Digest().add(canvas.shape).hex();
    if (!is_baked_already) {
        rebuild_tangents(*canvas.file, draft);
    }
    draft.edit.sides = choose_sides(canvas, stages.backfaces);
}

} // namespace

BakeResult wrap(const Asset& asset, const Options& options) {
    BakeResult result;
    Stopwatch stopwatch(result.times);
    std::deque<FileDraft> files;
    for (const Source& source : asset.sources) {
        files.emplace_back(source, Operation::wrap);
    }
    const Transform upright = upright_turn(options.stages.up);
    const std::vector<Source> sources = bare_sources(files, upright);
    const PlantContext context{asset, sources, options.stages, upright};
    const Survey& found = result.survey = survey(sources, options.survey);
    stopwatch.ended("survey");

    Selection selection = select_foliage(found, sources, files);
    decide_states(files, found, selection, context, options);
    std::vector<FileDraft*> stale;
    for (FileDraft& file : files) {
        if (file.result.state == State::baked) {
            stale.push_back(&file);
        }
    }
    plan(stale, selection, options);
    stopwatch.ended("plan");

    result.plants.resize(found.plants.size());
    parallel_each(found.plants.size(), 1, [&](std::size_t plant) {
        result.plants[plant] = bake_plant(found.plants[plant], selection.shares[plant], context);
    });
    stopwatch.ended("fields");

    std::vector<Canvas*> canvases;
    for (Canvas& canvas : selection.canvases) {
        if (canvas.file->result.state == State::baked) {
            canvas.file->result.triangles_baked += canvas.triangles;
            canvases.push_back(&canvas);
        }
    }
    parallel_each(canvases.size(), 1,
                  [&](std::size_t canvas) { commit(*canvases[canvas], options); });
    for (FileDraft* file : stale) {
        write_payloads(*file);
        finish(*file);
    }
    stopwatch.ended("channels");

    result.notes = found.doubts;
    note_surprises(selection, options.stages, result.notes);
    note_additions(stale, result.notes);
    for (FileDraft& file : files) {
        result.files.push_back(std::move(file.result));
    }
    return result;
}

} // namespace leafwrap::pipeline
