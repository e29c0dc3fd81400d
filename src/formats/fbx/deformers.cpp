#include "deformers.hpp"

#include <set>

// Below a Geometry hang Skin > Cluster, and BlendShape > BlendShapeChannel > Shape.

namespace leafwrap::fbx {
namespace {

constexpr int deepest_deformer = 3;

class ListFinder {
public:
    explicit ListFinder(Record& section) : section_(section) {}

    void visit_children(const Object& parent, int depth) {
        for (const Object::Link& link : parent.children) {
            const Object& child = *link.object;
            const bool deforms = child.is("Deformer") || child.subtype() == "Shape";
            if (deforms && seen_.insert(child.index).second) {
                add_list(child, parent);
                if (depth < deepest_deformer) {
                    visit_children(child, depth + 1);
                }
            }
        }
    }

    std::vector<PointList> lists;

private:
    void add_list(const Object& object, const Object& parent) {
        PointList list{&section_.children[object.index]};
        const std::size_t count = (*list.record)["Indexes"].array().size();
        if (count == 0) {
            return;
        }
        for (const std::string_view name :
             {"Weights", "BlendWeights", "Vertices", "Normals", "Tangents", "Binormals"}) {
            if (Record* data = list.record->find(name)) {
                list.data.push_back(data);
            }
        }
        // A channel has a full weight for each of its shapes, but Blender's for each point.
        Record* weights = section_.children[parent.index].find("FullWeights");
        if (weights != nullptr && count > 1 && weights->array().size() == count &&
            parent.children_of_type("Geometry").size() == 1) {
            list.data.push_back(weights);
        }
        lists.push_back(std::move(list));
    }

    Record& section_;
    std::set<std::size_t> seen_;
};

} // namespace

std::vector<PointList> find_point_lists(const Object& geometry, Record& section) {
    ListFinder finder(section);
    finder.visit_children(geometry, 1);
    return std::move(finder.lists);
}

bool has_vertex_cache(const Object& geometry) {
    return std::ranges::any_of(geometry.children_of_type("Deformer"), [](const Object* deformer) {
        return deformer->subtype() == "VertexCacheDeformer";
    });
}

void clear_normal_offsets(const std::vector<PointList>& lists, const Polygons& polygons,
                          const MeshEdit& edit) {
    if (lists.empty() || edit.normals.empty()) {
        return;
    }
    std::vector<bool> changed(polygons.point_count);
    for (std::size_t corner = 0; corner < polygons.corners.size(); ++corner) {
        if (edit.changes(corner)) {
            changed[polygons.point(corner)] = true;
        }
    }
    for (const PointList& list : lists) {
        Record* normals = list.record->find("Normals");
        if (normals == nullptr) {
            continue;
        }
        const Array<std::int32_t> points = read_integers((*list.record)["Indexes"].array());
        const Array<double> stored = read_doubles(normals->array());
        Buffer<double> offsets(stored.begin(), stored.end());
        bool cleared = false;
        for (std::size_t i = 0; i < std::min(offsets.size(), 3 * points.size()); ++i) {
            const auto point = static_cast<std::size_t>(points[i / 3]);
            if (point < changed.size() && changed[point] && offsets[i] != 0) {
                offsets[i] = 0;
                cleared = true;
            }
        }
        if (cleared) {
            normals->set(0, array_value(normals->array().type, std::move(offsets)));
        }
    }
}

} // namespace leafwrap::fbx
