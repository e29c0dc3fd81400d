#include "edit.hpp"

#include <algorithm>

namespace leafwrap::gltf {
namespace {

/// New values for one attribute.
struct Write {
    std::string name;
    Array<float> values;
    std::size_t width = 0;
};

bool is_color(const std::string& name) { return name.starts_with("COLOR_"); }
/// These are the attributes that MeshEdit::changed speaks of.
bool is_direction(const std::string& name) { return name == "NORMAL" || name == "TANGENT"; }

/// The attributes that an edit drops and writes, by their glTF names.
struct Changes {
    std::vector<std::string> dropped;
    std::vector<Write> writes;

    bool drops(const std::string& name) const {
        return std::find(dropped.begin(), dropped.end(), name) != dropped.end();
    }
    const Write* write(const std::string& name) const {
        const auto found = std::find_if(writes.begin(), writes.end(),
                                        [&](const Write& entry) { return entry.name == name; });
        return found == writes.end() ? nullptr : &*found;
    }

    template <class T>
    void add(const Job& job, const SetEdits<T>& edits, std::size_t sets,
             const std::string& prefix) {
        const auto name = [&](std::size_t set) {
            return prefix == "TANGENT" && set == 0 ? prefix : fmt::format("{}_{}", prefix, set);
        };
        for (std::size_t set = edits.drop_from.value_or(sets); set < sets; ++set) {
            dropped.push_back(name(set));
        }
        for (const auto& entry : edits.writes) {
            if (entry.set >= sets &&
                member(*job.group.json, "attributes").contains(name(entry.set))) {
                damaged("mesh '{}' has {} but not every set before it", job.mesh.name,
                        name(entry.set));
            }
            // glTF has one tangent set.
            if (prefix != "TANGENT" || entry.set == 0) {
                writes.push_back(
                    {name(entry.set), entry.values.template as<float>(), sizeof(T) / 4});
            }
        }
    }
};

Changes list_changes(const Job& job) {
    Changes changes;
    if (!job.edit.normals.empty()) {
        changes.writes.push_back({"NORMAL", job.edit.normals.as<float>(), 3});
    }
    changes.add(job, job.edit.tangent_sets, job.mesh.tangent_sets.size(), "TANGENT");
    changes.add(job, job.edit.uv_sets, job.mesh.uv_sets.size(), "TEXCOORD");
    changes.add(job, job.edit.color_sets, job.mesh.color_sets.size(), "COLOR");
    return changes;
}

bool is_opaque(const Array<float>& rgba) {
    for (std::size_t alpha = 3; alpha < rgba.size(); alpha += 4) {
        if (rgba[alpha] != 1) {
            return false;
        }
    }
    return true;
}

class VertexEditor {
public:
    VertexEditor(Draft& draft, const Job& job)
        : draft_(draft), job_(job), edit_(job.edit), changes_(list_changes(job)),
          remapped_(edit_.kept_vertices != job.group.vertex_count ||
                    edit_.kept_vertices != job.final_vertex_count()),
          all_changed_(std::find(edit_.changed.begin(), edit_.changed.end(), 0) ==
                       edit_.changed.end()) {}

    /// The primitive's "attributes" and "targets" after the edit.
    Json edit(const Json& primitive) {
        Json attributes = Json::object();
        for (const auto& [name, use] : members(primitive, "attributes")) {
            if (!changes_.drops(name)) {
                attributes[name] = edit_attribute(name, as_whole(use, name));
            }
        }
        for (const Write& write : changes_.writes) {
            if (!attributes.contains(write.name)) {
                const Rows rows = from_floats(write.values, write.width, {.width = write.width});
                attributes[write.name] = draft_.add_accessor(with_twins(rows));
            }
        }
        Json targets = Json::array();
        for (const Json& target : list(primitive, "targets")) {
            Json& edited = targets.emplace_back(Json::object());
            for (const auto& item : target.items()) {
                if (!changes_.drops(item.key())) {
                    edited[item.key()] =
                        edit_deltas(item.key(), as_whole(item.value(), item.key()));
                }
            }
        }
        return {{"attributes", std::move(attributes)}, {"targets", std::move(targets)}};
    }

    /// Sets the values of `edited` in one primitive's own order of keys.
    void update(Json& attributes, const Json& edited) const {
        for (const std::string& name : changes_.dropped) {
            attributes.erase(name);
        }
        attributes.update(edited);
    }

private:
    /// The kept and the split vertices.
    Rows kept_and_split(Rows rows) const {
        rows.count = edit_.kept_vertices;
        rows = restride(rows, rows.shape.padded_size());
        if (!edit_.splits.empty()) {
            rows.data = flatten({rows.data, gather(rows, edit_.splits).data});
            rows.count = edit_.vertex_count();
        }
        return rows;
    }

    Content with_twins(const Rows& rows) const {
        assert(rows.count == edit_.vertex_count());
        Content content = content_of(rows);
        if (const Array<std::uint32_t>& sources = job_.twins.vertices; !sources.empty()) {
            content.pieces.push_back(sources.size() == rows.count ? rows.data
                                                                  : gather(rows, sources).data);
            content.count += sources.size();
        }
        return content;
    }

    Array<float> keep_unchanged(const Write& write) const {
        const Array<float> stored =
            to_floats(kept_and_split(job_.group.rows(draft_.file, write.name)), write.width);
        Buffer<float> values(stored.size());
        for (std::size_t vertex = 0; vertex < edit_.vertex_count(); ++vertex) {
            const float* source = (edit_.changes(vertex) ? write.values : stored).data();
            std::copy_n(source + vertex * write.width, write.width, &values[vertex * write.width]);
        }
        return values;
    }

    /// A colour keeps its type, and has alpha only if it had or needs it.
    std::size_t write_color(const Write& write, std::size_t accessor) {
        Shape shape = draft_.file.accessors[accessor].shape;
        const bool was_rgb = shape.width == 3 || draft_.accessors[accessor].record.added_alpha;
        shape.width = was_rgb && is_opaque(write.values) ? 3 : 4;
        const std::size_t written =
            draft_.add_accessor(with_twins(from_floats(write.values, 4, shape)), accessor);
        draft_.accessors[written].record.added_alpha = was_rgb && shape.width == 4;
        return written;
    }

    std::size_t edit_attribute(const std::string& name, std::size_t accessor) {
        if (const Write* write = changes_.write(name)) {
            if (is_color(name)) {
                return write_color(*write, accessor);
            }
            const bool partial = !all_changed_ && is_direction(name);
            const Rows rows = from_floats(partial ? keep_unchanged(*write) : write->values,
                                          write->width, {.width = write->width});
            return draft_.add_accessor(with_twins(rows), accessor);
        }
        if (job_.group.draco_id(name)) {
            // Draco's accessors give the bounds from before it was quantized.
            return draft_.add_accessor(
                with_twins(kept_and_split(job_.group.rows(draft_.file, name))), accessor);
        }
        return copy(accessor, Content::Role::attribute);
    }

    /// Deltas are relative to values that are gone where those were written.
    std::size_t edit_deltas(const std::string& name, std::size_t accessor) {
        if (changes_.write(name) == nullptr || is_color(name) || is_zeros(accessor)) {
            return copy(accessor, Content::Role::deltas);
        }
        Rows rows = kept_and_split(draft_.file.rows(accessor));
        Buffer<char> data(rows.data.size(), 0);
        for (std::size_t vertex = 0; vertex < rows.count && is_direction(name); ++vertex) {
            if (!edit_.changes(vertex)) {
                std::copy_n(rows.row(vertex), rows.stride, &data[vertex * rows.stride]);
            }
        }
        rows.data = std::move(data);
        Content content = with_twins(rows);
        content.role = Content::Role::deltas;
        return draft_.add_accessor(std::move(content), accessor);
    }

    bool is_zeros(std::size_t accessor) const {
        return !draft_.file.accessors[accessor].dense && !draft_.file.accessors[accessor].sparse;
    }

    /// The stored values, for the new vertices too. Sparse ones are always stored anew, so that
    /// their layout does not depend on earlier bakes.
    std::size_t copy(std::size_t accessor, Content::Role role) {
        const Accessor& stored = draft_.file.accessors[accessor];
        if (!remapped_ && !stored.sparse) {
            return draft_.carry(accessor);
        }
        Content content = is_zeros(accessor)
                              ? Content{stored.shape, job_.final_vertex_count()}
                              : with_twins(kept_and_split(draft_.file.rows(accessor)));
        content.role = role;
        content.same_bounds = true;
        const bool added_alpha = draft_.accessors[accessor].record.added_alpha;
        const std::size_t copied = draft_.add_accessor(std::move(content), accessor);
        draft_.accessors[copied].record.added_alpha = added_alpha;
        return copied;
    }

    Draft& draft_;
    const Job& job_;
    const MeshEdit& edit_;
    Changes changes_;
    bool remapped_;
    bool all_changed_;
};

} // namespace

void edit_vertices(Draft& draft, const Job& job, MeshPlan& plan) {
    VertexEditor editor(draft, job);
    const Json edited = editor.edit(*job.group.json);
    for (const Slot& slot : job.group.slots) {
        Json& primitive = plan[slot.primitive].front().json;
        editor.update(primitive["attributes"], edited["attributes"]);
        for (std::size_t target = 0; target < edited["targets"].size(); ++target) {
            editor.update(primitive["targets"][target], edited["targets"][target]);
        }
        erase_extension(primitive, draco_extension);
    }
}

} // namespace leafwrap::gltf
