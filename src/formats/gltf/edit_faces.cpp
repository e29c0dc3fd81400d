#include "edit.hpp"
#include "sides.hpp"

#include <algorithm>

namespace leafwrap::gltf {
namespace {

/// The index type of a primitive that has no indices.
constexpr std::size_t unindexed = 0;

/// The triangles of one of the artist's primitives.
struct Faces {
    Array<Triangle> triangles;
    Array<Side> sides;
    Array<Triangle> twins;
};

/// A slot that an earlier bake split off gets none: its triangles go back to the one before.
std::vector<Faces> faces_by_slot(const Job& job) {
    const MeshEdit& edit = job.edit;
    const std::vector<Slot>& slots = job.group.slots;
    if (slots.size() == 1) {
        return {{edit.triangles, edit.sides, job.twins.triangles}};
    }
    std::vector<Buffer<Triangle>> triangles(slots.size());
    std::vector<Buffer<Side>> sides(slots.size());
    std::vector<Buffer<Triangle>> twins(slots.size());
    std::size_t kept = 0;
    std::size_t twin = 0;
    for (std::size_t i = 0; i < job.mesh.triangles.size(); ++i) {
        const Triangle& old = job.mesh.triangles[i];
        if (std::max({old[0], old[1], old[2]}) >= edit.kept_vertices + edit.rejoined) {
            continue;
        }
        std::size_t slot = job.mesh.slot(i);
        slot -= slot > 0 && !slots[slot - 1].runs.empty() ? 1 : 0;
        const Side side = edit.sides.empty() ? Side::keep : edit.sides[kept];
        triangles[slot].push_back(edit.triangles[kept++]);
        sides[slot].push_back(side);
        if (side == Side::twin) {
            twins[slot].push_back(job.twins.triangles[twin++]);
        }
    }
    std::vector<Faces> faces;
    faces.reserve(slots.size());
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        faces.push_back(
            {std::move(triangles[slot]), std::move(sides[slot]), std::move(twins[slot])});
    }
    return faces;
}

/// The triangles that keep their sides, the others, and the runs in which they alternate.
struct Halves {
    Buffer<Triangle> kept;
    Buffer<Triangle> single_sided;
    std::vector<std::size_t> runs = {0};
};

Halves split_by_side(const Faces& faces) {
    Halves halves;
    for (std::size_t i = 0; i < faces.triangles.size(); ++i) {
        const bool keep = faces.sides[i] == Side::keep;
        if (keep != (halves.runs.size() % 2 == 1)) {
            halves.runs.push_back(0);
        }
        ++halves.runs.back();
        (keep ? halves.kept : halves.single_sided).push_back(faces.triangles[i]);
    }
    return halves;
}

bool counts_up_to(const Array<std::uint32_t>& indices, std::size_t count) {
    return indices.size() == count && indices[0] == 0 &&
           std::adjacent_find(indices.begin(), indices.end(),
                              [](auto a, auto b) { return b != a + 1; }) == indices.end();
}

/// The artist's type, or a wider one if it has to be.
Component index_type_for(std::size_t original, const std::vector<Array<std::uint32_t>>& lists) {
    Component type = original == unindexed ? Component::u16 : static_cast<Component>(original);
    for (const Array<std::uint32_t>& indices : lists) {
        if (type != Component::u32 && !indices.empty()) {
            type = fit_index(type, *std::max_element(indices.begin(), indices.end()));
        }
    }
    return type;
}

class FaceEditor {
public:
    FaceEditor(Draft& draft, const Job& job, const Slot& slot, Drawn source)
        : draft_(draft), job_(job), slot_(slot), source_(std::move(source)),
          accessor_(optional_index(source_.json, "indices", draft.file.accessors.size())) {
        const std::size_t current =
            accessor_ ? static_cast<std::size_t>(draft.file.accessors[*accessor_].shape.component)
                      : unindexed;
        const std::size_t recorded = source_.record.index_type.value_or(current);
        const auto is_type = [](std::size_t code) {
            return code == unindexed || is_index_type(static_cast<Component>(code));
        };
        original_type_ = is_type(recorded) && recorded <= current ? recorded : unindexed;
    }

    std::vector<Drawn> edit(const Faces& faces) {
        const std::size_t kept =
            faces.sides.empty() ? faces.triangles.size()
                                : std::count(faces.sides.begin(), faces.sides.end(), Side::keep);
        std::vector<Drawn> drawn;
        if (kept == 0 || kept == faces.triangles.size() ||
            !is_double_sided(draft_.json, source_.json)) {
            drawn.push_back(is_unchanged(faces) ? carry()
                                                : draw(faces.triangles, faces.twins, accessor_));
            drawn[0].single_sided = kept == 0;
            return drawn;
        }
        Halves halves = split_by_side(faces);
        drawn.push_back(draw(std::move(halves.kept), {}, accessor_));
        drawn.push_back(draw(std::move(halves.single_sided), faces.twins, std::nullopt));
        drawn[0].record.runs = std::move(halves.runs);
        drawn[1].record = {};
        drawn[1].single_sided = true;
        return drawn;
    }

private:
    bool is_unchanged(const Faces& faces) const {
        const std::string_view now = as_text(faces.triangles.as<char>());
        const std::string_view before = as_text(slot_.triangles.as<char>());
        return !job_.group.draco && source_.record.empty() && faces.twins.empty() &&
               (accessor_ || job_.final_vertex_count() == job_.group.vertex_count) &&
               now.size() == before.size() && (now.data() == before.data() || now == before);
    }

    Drawn carry() {
        if (accessor_) {
            draft_.carry(*accessor_);
        }
        return {.json = source_.json};
    }

    /// The artist's strip, fan or lack of indices stays wherever it can.
    Drawn draw(const Array<Triangle>& triangles, const Array<Triangle>& twins,
               std::optional<std::size_t> replaces) {
        Drawn drawn{.json = source_.json};
        const std::size_t stored_mode = whole(drawn.json, "mode", triangles_mode);
        const std::size_t original_mode = source_.record.mode.value_or(stored_mode);
        const auto corners = twins.empty() ? corners_for(original_mode, triangles) : std::nullopt;
        const std::size_t mode = corners ? original_mode : triangles_mode;
        if (mode != stored_mode) {
            drawn.json["mode"] = mode;
        }
        if (mode != original_mode) {
            drawn.record.mode = original_mode;
        }
        if (original_type_ == unindexed && corners &&
            counts_up_to(*corners, job_.final_vertex_count())) {
            drawn.json.erase("indices");
            return drawn;
        }
        const std::vector lists = {corners.value_or(triangles.as<std::uint32_t>()),
                                   twins.as<std::uint32_t>()};
        const Component type = index_type_for(original_type_, lists);
        drawn.json["indices"] = draft_.add_accessor(index_content(lists, type), replaces);
        if (static_cast<std::size_t>(type) != original_type_) {
            drawn.record.index_type = original_type_;
        }
        return drawn;
    }

    Draft& draft_;
    const Job& job_;
    const Slot& slot_;
    Drawn source_;
    std::optional<std::size_t> accessor_;
    /// The componentType before any bake.
    std::size_t original_type_ = unindexed;
};

} // namespace

void edit_faces(Draft& draft, const Job& job, MeshPlan& plan) {
    const std::vector<Faces> faces = faces_by_slot(job);
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const Slot& slot = job.group.slots[i];
        std::vector<Drawn>& drawn = plan[slot.primitive];
        if (faces[i].triangles.empty()) {
            drawn.clear();
        } else {
            drawn = FaceEditor(draft, job, slot, std::move(drawn.front())).edit(faces[i]);
        }
    }
}

} // namespace leafwrap::gltf
