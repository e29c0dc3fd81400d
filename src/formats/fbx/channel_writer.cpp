#include "channel_writer.hpp"

#include "layers.hpp"
#include "leafwrap/core/parallel.hpp"
#include "mesh_reader.hpp"

namespace leafwrap::fbx {
namespace {

class ChannelWriter {
public:
    ChannelWriter(Record& geometry, const Polygons& polygons, const Mesh& mesh,
                  const MeshEdit& edit)
        : geometry_(geometry), polygons_(polygons), mesh_(mesh), edit_(edit),
          keeps_some_(std::ranges::find(edit.changed, 0) != edit.changed.end()) {}

    void write() {
        drop_sets(tangent_layer, edit_.tangent_sets.drop_from);
        drop_sets(uv_layer, edit_.uv_sets.drop_from);
        drop_sets(color_layer, edit_.color_sets.drop_from);
        if (!edit_.normals.empty()) {
            write_directions(element_for(normal_layer, 0, ""), normal_layer,
                             [&](std::size_t i) { return edit_.normals[i]; });
        }
        for (const auto& set : edit_.uv_sets.writes) {
            Record& element = element_for(uv_layer, set.set, set.name);
            if (repeats_first_uvs(set)) {
                copy_values(geometry_[uv_layer.element], element, uv_layer);
            } else {
                write_data(element, uv_layer, set.values.as<float>());
            }
        }
        for (const auto& set : edit_.color_sets.writes) {
            write_data(element_for(color_layer, set.set, set.name), color_layer,
                       set.values.as<float>());
        }
        for (const auto& set : edit_.tangent_sets.writes) {
            write_tangents(set.set, set.values);
        }
    }

private:
    /// One of the geometry's own records, as one that can be changed.
    Record& to_change(const Record* element) {
        return geometry_.children[element - geometry_.children.data()];
    }

    void drop_sets(const LayerKind& kind, std::optional<std::size_t> first) {
        while (first && geometry_.all(kind.element).size() > *first) {
            const Record& last = *geometry_.all(kind.element).back();
            const std::int32_t index = index_of(last);
            remove_element(geometry_, last);
            const Record* binormals = find_element(geometry_, binormal_layer, index);
            if (kind.element == tangent_layer.element && binormals != nullptr) {
                remove_element(geometry_, *binormals);
            }
        }
    }

    /// The element that holds a set, which is added if the set is new.
    Record& element_for(const LayerKind& kind, std::size_t set, const std::string& name) {
        const std::vector<const Record*> elements = geometry_.all(kind.element);
        if (set < elements.size()) {
            return to_change(elements[set]);
        }
        assert(set == elements.size());
        const auto layer = static_cast<std::int32_t>(set);
        std::int32_t index = layer;
        while (find_element(geometry_, kind, index) != nullptr) {
            ++index;
        }
        return add_element(geometry_, kind, index, name, layer);
    }

    /// A set that fills a gap is the first again, and may then share its seams and its bytes.
    bool repeats_first_uvs(const SetEdits<Vec2>::Write& set) const {
        const SetEdits<Vec2>& edits = edit_.uv_sets;
        const bool first_stays = edits.drop_from != 0 && edits.writes.front().set > 0;
        return first_stays && has_values(geometry_[uv_layer.element], uv_layer) &&
               as_text(mesh_.uv_sets[0].values().as<char>())
                   .starts_with(as_text(set.values.as<char>()));
    }

    /// Corners that the edit does not change keep their doubles, if the element has any.
    template <class Direction>
    void write_directions(Record& element, const LayerKind& kind, const Direction& direction_at) {
        const Array<Vec3d> stored =
            keeps_some_ && has_values(element, kind)
                ? read_corners<double>(element, kind, polygons_).template as<Vec3d>()
                : Array<Vec3d>();
        Buffer<Vec3d> merged(polygons_.corners.size());
        parallel_each(merged.size(), light_grain, [&](std::size_t i) {
            merged[i] = stored.empty() || edit_.changes(i)
                            ? Vec3d(Vec3(direction_at(i)).cast<double>())
                            : stored[i];
        });
        write_corners(element, kind, polygons_, Array<Vec3d>(std::move(merged)).as<double>());
    }

    /// A stored double stays where it is the new float, as in the colour channels beside ours.
    void write_data(Record& element, const LayerKind& kind, const Array<float>& values) {
        const Array<double> stored = has_values(element, kind)
                                         ? read_corners<double>(element, kind, polygons_)
                                         : Array<double>();
        Buffer<double> merged(values.size());
        parallel_each(merged.size(), 4 * light_grain, [&](std::size_t i) {
            const bool stays =
                !stored.empty() && values[i] != 0 && static_cast<float>(stored[i]) == values[i];
            merged[i] = stays ? stored[i] : values[i];
        });
        write_corners(element, kind, polygons_, Array<double>(std::move(merged)));
    }

    /// Importers match both elements to a UV set by its name, and take the sign from the binormals.
    void write_tangents(std::size_t set, const Array<Vec4>& tangents) {
        const std::vector<const Record*> uv_sets = geometry_.all(uv_layer.element);
        const std::string name = set < uv_sets.size() ? (*uv_sets[set])["Name"].text() : "";
        Record& element = element_for(tangent_layer, set, name);
        write_directions(element, tangent_layer,
                         [&](std::size_t i) { return tangents[i].head<3>(); });

        const std::int32_t index = index_of(element);
        const Record* paired = find_element(geometry_, binormal_layer, index);
        Record& binormals = paired != nullptr ? to_change(paired)
                                              : add_element(geometry_, binormal_layer, index, name,
                                                            static_cast<std::int32_t>(set));
        const Array<Vec3> normals =
            edit_.normals.empty() ? normals_or_facing(mesh_) : edit_.normals;
        write_directions(binormals, binormal_layer, [&](std::size_t i) -> Vec3 {
            return tangents[i].w() * normals[i].cross(Vec3(tangents[i].head<3>()));
        });
    }

    Record& geometry_;
    const Polygons& polygons_;
    const Mesh& mesh_;
    const MeshEdit& edit_;
    bool keeps_some_;
};

} // namespace

void write_channels(Record& geometry, const Polygons& polygons, const Mesh& mesh,
                    const MeshEdit& edit) {
    ChannelWriter(geometry, polygons, mesh, edit).write();
}

} // namespace leafwrap::fbx
