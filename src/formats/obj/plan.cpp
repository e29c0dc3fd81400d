#include "plan.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/parallel.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace leafwrap::obj {
namespace {

bool same_bits(const Vec3& a, const Vec3& b) {
    const auto same = [&](int axis) {
        return std::bit_cast<std::uint32_t>(a[axis]) == std::bit_cast<std::uint32_t>(b[axis]);
    };
    return same(0) && same(1) && same(2);
}

/// The normal of each corner as the file has it, or absent where the edits replace a whole mesh's.
Buffer<std::uint32_t> old_normal_ids(const Model& model, const Edits& edits) {
    const File& file = *model.file;
    std::vector<std::uint8_t> replaced(file.elements.size(), 0);
    for (const MeshEdit& edit : edits.meshes) {
        if (!edit.normals.empty() &&
            std::find(edit.changed.begin(), edit.changed.end(), 0) == edit.changed.end()) {
            for (const Face& face : model.faces[edit.mesh]) {
                replaced[face.element] = 1;
            }
        }
    }
    Buffer<std::uint32_t> ids(file.corner_positions.size());
    parallel_for(file.elements.size(), light_grain, [&](std::size_t begin, std::size_t end) {
        std::vector<Corner> corners;
        for (std::size_t i = begin; i < end; ++i) {
            const Element& element = file.elements[i];
            std::uint32_t* first = ids.data() + element.first_corner;
            if (replaced[i] != 0 || !element.has_normal) {
                std::fill_n(first, element.corner_count, absent);
            } else {
                parse_corners(file, i, corners);
                std::transform(corners.begin(), corners.end(), first, std::mem_fn(&Corner::normal));
            }
        }
    });
    return ids;
}

/// Marks an earlier bake's twins, and gives the faces before them.
Array<Face> drop_twins(const Model& model, const MeshEdit& edit, Plan& plan) {
    const Array<Face>& faces = model.faces[edit.mesh];
    std::size_t kept = faces.size();
    std::size_t kept_vertices = model.scene.meshes[edit.mesh].positions.size();
    while (kept_vertices > edit.kept_vertices) {
        --kept;
        kept_vertices = faces[kept].first_vertex;
        const Element& element = model.file->elements[faces[kept].element];
        plan.dropped[faces[kept].element] = 1;
        std::fill_n(&plan.normal_ids[element.first_corner], element.corner_count, absent);
    }
    if (kept_vertices != edit.kept_vertices || kept == 0) {
        fail(Error::Kind::refused, "mesh '{}' no longer matches its stamp; bake from the original",
             model.scene.meshes[edit.mesh].name);
    }
    return faces.slice(0, kept);
}

/// Gives new normals to the corners for which `takes(vertex, old_id)` holds. `latest` holds the id
/// of the last new normal at each position, which the next corner there shares if it can.
template <class Takes>
void add_normals(const File& file, const Array<Face>& faces, const MeshEdit& edit,
                 const Takes& takes, Buffer<std::uint32_t>& latest, Plan& plan) {
    NewNormals added{.offset = file.element_lines[faces[0].element], .values = edit.normals};
    added.vertices.reserve(edit.kept_vertices);
    const std::uint32_t first_id = plan.normals.next_id();
    for (const Face& face : faces) {
        const Element& element = file.elements[face.element];
        for (std::uint32_t k = 0; k < element.corner_count; ++k) {
            const std::uint32_t vertex = face.first_vertex + k;
            if (!takes(vertex, plan.normal_ids[element.first_corner + k])) {
                continue;
            }
            std::uint32_t& id = latest[file.corner_positions[element.first_corner + k]];
            if (id == absent || id < first_id ||
                !same_bits(edit.normals[added.vertices[id - first_id]], edit.normals[vertex])) {
                id = first_id + added.vertices.size();
                added.vertices.push_back(vertex);
            }
            plan.normal_ids[element.first_corner + k] = id;
        }
    }
    plan.normals.insert(added.offset, added.vertices.size());
    plan.new_normals.push_back(std::move(added));
}

/// `latest` holds the id of the last copy of each position.
void add_twins(const File& file, const Array<Face>& faces, const MeshEdit& edit,
               Buffer<std::uint32_t>& latest, Plan& plan) {
    const Offset last_face = file.element_lines[faces[faces.size() - 1].element];
    NewTwins added{.offset = static_cast<Offset>(next_statement(as_text(file.text), last_face)),
                   .first_position_id = plan.positions.next_id()};
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const std::size_t first_triangle = faces[i].first_vertex - 2 * i;
        if (edit.sides[first_triangle] != Side::twin) {
            continue;
        }
        added.elements.push_back(faces[i].element);
        for (const std::uint32_t position : file.positions_of(faces[i].element)) {
            std::uint32_t& id = latest[position];
            if (id == absent || id < added.first_position_id) {
                id = added.first_position_id + added.positions.size();
                added.positions.push_back(position);
            }
            added.position_ids.push_back(id);
        }
    }
    if (!added.elements.empty()) {
        plan.positions.insert(added.offset, added.positions.size());
        plan.new_twins.push_back(std::move(added));
    }
}

/// All but those that only dropped twins use.
std::vector<std::uint8_t> live_positions(const File& file, const Plan& plan) {
    std::vector<std::uint8_t> live(file.position_lines.size(), 1);
    for (const bool dropped : {true, false}) {
        for (std::size_t element = 0; element < file.elements.size(); ++element) {
            if ((plan.dropped[element] != 0) == dropped) {
                for (const std::uint32_t position : file.positions_of(element)) {
                    live[position] = dropped ? 0 : 1;
                }
            }
        }
    }
    return live;
}

std::vector<std::uint8_t> live_normals(const File& file, const Plan& plan) {
    std::vector<std::uint8_t> live(file.normal_lines.size(), 0);
    for (const std::uint32_t id : plan.normal_ids) {
        if (id < live.size()) {
            live[id] = 1;
        }
    }
    return live;
}

} // namespace

Numbering::Numbering(const Array<Offset>& old_lines)
    : old_lines_(old_lines), next_id_(old_lines.size()) {}

void Numbering::insert(Offset offset, std::uint32_t count) {
    if (count > 0) {
        by_id_.push_back({offset, next_id_, count});
        next_id_ += count;
    }
}

void Numbering::settle(const std::vector<std::uint8_t>& live) {
    live_before_.resize(live.size() + 1);
    live_before_[0] = 0;
    std::inclusive_scan(live.begin(), live.end(), live_before_.begin() + 1, std::plus(), 0U);

    std::vector<Insertion*> in_order(by_id_.size());
    std::iota(in_order.begin(), in_order.end(), by_id_.data());
    std::sort(in_order.begin(), in_order.end(), [](const Insertion* a, const Insertion* b) {
        return std::pair(a->offset, a->first_id) < std::pair(b->offset, b->first_id);
    });
    std::uint32_t inserted = 0;
    for (Insertion* insertion : in_order) {
        insertion->new_before = inserted;
        insertion->first_index =
            inserted + live_before_[obj::count_before(old_lines_, insertion->offset)];
        inserted += insertion->count;
        by_offset_.push_back(*insertion);
    }
}

std::uint32_t Numbering::index(std::uint32_t id) const {
    if (id < old_lines_.size()) {
        return live_before_[id] + new_before(old_lines_[id]);
    }
    const auto next = std::partition_point(
        by_id_.begin(), by_id_.end(), [&](const Insertion& one) { return one.first_id <= id; });
    return next[-1].first_index + (id - next[-1].first_id);
}

std::size_t Numbering::count_before(std::size_t offset) const {
    return live_before_[obj::count_before(old_lines_, offset)] + new_before(offset);
}

std::uint32_t Numbering::new_before(std::size_t offset) const {
    const auto next =
        std::partition_point(by_offset_.begin(), by_offset_.end(),
                             [&](const Insertion& one) { return one.offset <= offset; });
    return next == by_offset_.begin() ? 0 : next[-1].new_before + next[-1].count;
}

Plan plan_edits(const Model& model, const Edits& edits) {
    const File& file = *model.file;
    Plan plan{.positions = Numbering(file.position_lines),
              .normals = Numbering(file.normal_lines),
              .normal_ids = old_normal_ids(model, edits),
              .dropped = std::vector<std::uint8_t>(file.elements.size(), 0)};
    Buffer<std::uint32_t> latest_normal(file.position_lines.size(), absent);
    Buffer<std::uint32_t> latest_copy;
    bool twins_go = false;
    for (const MeshEdit& edit : edits.meshes) {
        assert(!edit.copy_for_part && edit.splits.empty());
        assert(edit.tangent_sets.empty() && edit.uv_sets.empty() && edit.color_sets.empty());
        const Array<Face> faces = drop_twins(model, edit, plan);
        twins_go = twins_go || faces.size() < model.faces[edit.mesh].size();
        if (!edit.normals.empty()) {
            // Those that only fill a gap come first, which is where a later bake will find them.
            const auto fills = [&](std::uint32_t vertex, std::uint32_t old_id) {
                return !edit.changes(vertex) && old_id == absent &&
                       unit_or(edit.normals[vertex], Vec3::Zero()) != Vec3::Zero();
            };
            const auto changes = [&](std::uint32_t vertex, std::uint32_t /*old_id*/) {
                return edit.changes(vertex);
            };
            if (!edit.changed.empty()) {
                add_normals(file, faces, edit, fills, latest_normal, plan);
            }
            add_normals(file, faces, edit, changes, latest_normal, plan);
        }
        if (!edit.sides.empty()) {
            latest_copy.resize(file.position_lines.size(), absent);
            add_twins(file, faces, edit, latest_copy, plan);
        }
    }
    if (twins_go || !plan.new_twins.empty()) {
        plan.positions.settle(live_positions(file, plan));
    }
    plan.normals.settle(live_normals(file, plan));
    return plan;
}

} // namespace leafwrap::obj
