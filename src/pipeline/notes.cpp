#include "notes.hpp"

#include <fmt/format.h>

namespace leafwrap::pipeline {
namespace {

bool has_bare_backs(const Canvas& canvas) {
    return !canvas.file->history.bare.format.states_sidedness &&
           std::find(canvas.leaves.begin(), canvas.leaves.end(), Leaf::open) != canvas.leaves.end();
}

/// A standard material multiplies its opacity by the first colour set's alpha.
bool writes_opacity(const Canvas& canvas) {
    const Scene& scene = canvas.file->history.bare;
    const std::vector<Payload>& payloads = canvas.draft->payloads;
    const std::vector<std::size_t>& materials = scene.parts[canvas.draft->record.part].materials;
    return std::any_of(payloads.begin(), payloads.end(),
                       [](const Payload& payload) {
                           return payload.target.overlaps({0, "a"});
                       }) &&
           std::any_of(materials.begin(), materials.end(), [&](std::size_t material) {
               return scene.materials[material].alpha != Material::Alpha::opaque;
           });
}

const Canvas* first_baked(const Selection& selection, bool (*matches)(const Canvas&)) {
    for (const Canvas& canvas : selection.canvases) {
        if (canvas.file->result.state == FileResult::State::baked && matches(canvas)) {
            return &canvas;
        }
    }
    return nullptr;
}

} // namespace

void note_surprises(const Selection& selection, const StageOptions& options,
                    std::vector<std::string>& notes) {
    if (const Canvas* canvas = first_baked(selection, has_bare_backs);
        canvas != nullptr && options.backfaces == Backfaces::automatic &&
        options.writes_normals()) {
        const Format& format = canvas->file->history.bare.format;
        notes.push_back(fmt::format(
            "{} does not say how back faces are drawn. If your shader "
            "reverses their normals, undo that with a snippet from --shader-dir{}.",
            format.name, format.adds_twins ? ", or add twins with --backfaces duplicate" : ""));
    }
    if (first_baked(selection, writes_opacity) != nullptr) {
        notes.emplace_back(
            "A standard material reads the alpha of colour set 0 as opacity, and will "
            "cut leaves away. Unless the shader is yours, use --color-set 1.");
    }
    const StageOptions defaults;
    if (options.pack == Pack::none &&
        (options.pack_uv != defaults.pack_uv || !options.pack_into.empty() ||
         options.packing != defaults.packing)) {
        notes.emplace_back("Nothing was packed: --pack says which direction to store.");
    }
}

void note_additions(std::span<FileDraft* const> files, std::vector<std::string>& notes) {
    std::size_t normals = 0;
    std::size_t tangents = 0;
    for (const FileDraft* file : files) {
        for (const auto& [key, draft] : file->drafts) {
            normals += draft.adds_normals ? 1 : 0;
            tangents += draft.read.tangent_sets.empty() && draft.writes_tangents ? 1 : 0;
        }
    }
    for (const auto& [what, count] :
         {std::pair("Normals", normals), std::pair("Tangents", tangents)}) {
        if (count > 0) {
            notes.push_back(fmt::format("{} were added to {} {} that had none.", what, count,
                                        count == 1 ? "mesh" : "meshes"));
        }
    }
}

} // namespace leafwrap::pipeline
