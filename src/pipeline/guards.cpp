#include "guards.hpp"

#include "fingerprints.hpp"
#include "leafwrap/core/error.hpp"
#include "leafwrap/geometry/custom_normals.hpp"

namespace leafwrap::pipeline {
namespace {

/// Two degrees.
constexpr float quantized_cosine = 0.9994F;

bool blends_originals(const StageOptions& options) {
    return !options.strength.is_full() || !options.mask.empty();
}

} // namespace

void guard_originals(const FileDraft& file, const Draft& draft, const Canvas* canvas,
                     const Options& options) {
    const StageOptions& stages = options.stages;
    const Format& format = file.history.bare.format;
    if (!format.holds_stamp && options.in_place && blends_originals(stages)) {
        fail(Error::Kind::refused,
             "a {} file cannot record a partial strength, so each run in place would turn its "
             "normals further; write to another file with -o",
             format.name);
    }
    if (!format.adds_twins && stages.backfaces == Backfaces::duplicate) {
        fail(Error::Kind::refused, "a {} file has no room for twins; drop --backfaces duplicate",
             format.name);
    }
    if (draft.past.wrapped.empty()) {
        return;
    }
    if (canvas == nullptr || (canvas->triangles < draft.mesh.triangles.size() &&
                              Digest().add(canvas->shape).hex() != draft.past.wrapped)) {
        fail(Error::Kind::refused,
             "an earlier bake wrapped other parts of {} than these settings would; bake from the "
             "original, or give the same --foliage and --exclude",
             describe(file, draft));
    }
    if (blends_originals(stages) || stages.pack == Pack::original || !stages.writes_normals()) {
        fail(Error::Kind::refused,
             "these settings need the original normals of {}, which an earlier bake replaced; bake "
             "from the original",
             describe(file, draft));
    }
}

bool looks_baked(const Canvas& canvas) {
    if (canvas.file->history.bare.format.holds_stamp) {
        return false;
    }
    const Array<Vec3> normals = canvas.draft->mesh.normals.values();
    for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
        if (canvas.draft->edit.changes(vertex) &&
            unit_or(normals[vertex], Vec3::Zero()).dot(canvas.directions[vertex]) <
                quantized_cosine) {
            return false;
        }
    }
    return true;
}

void guard_custom_normals(const Canvas& canvas, const Options& options) {
    const Draft& draft = *canvas.draft;
    if (options.in_place && !options.stages.may_overwrite("normals") && !draft.adds_normals &&
        draft.past.wrapped.empty() && has_custom_normals(draft.mesh, draft.edit.changed)) {
        fail(Error::Kind::refused,
             "{} has an artist's own normals, which baking in place would lose; write elsewhere "
             "with -o, or replace them with --overwrite normals",
             describe(*canvas.file, draft));
    }
}

} // namespace leafwrap::pipeline
