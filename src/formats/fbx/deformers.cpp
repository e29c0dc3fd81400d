#include "deformers.hpp"

#include "leafwrap/core/error.hpp"

// Below a Geometry hang Skin > Cluster, and BlendShape > BlendShapeChannel > Shape. Up to FBX 7.1
// shapes are records of the geometry itself.

namespace leafwrap::fbx {
namespace {

constexpr int deepest_deformer = 3;

class ListFinder {
public:
    ListFinder(const Object& geometry, Record& section) : geometry_(geometry), section_(section) {}

    void visit_children(const Object& parent, int depth) {
        const bool has_one_shape = parent.children_of_type("Geometry").size() == 1;
        for (const Object::Link& link : parent.children) {
            const Object& child = *link.object;
            if (link.property.empty() && (child.is("Deformer") || child.subtype() == "Shape")) {
                require_own(child);
                // A channel has a full weight for each of its shapes, but Blender's for each point.
                add_list(section_.children[child.index],
                         has_one_shape ? section_.children[parent.index].find("FullWeights")
                                       : nullptr);
                if (depth < deepest_deformer) {
                    visit_children(child, depth + 1);
                }
            }
        }
    }

    void add_list(Record& record, Record* full_weights) {
        const std::size_t count = record["Indexes"].array().size();
        if (count == 0) {
            return;
        }
        PointList& list = lists.emplace_back(PointList{&record});
        for (const std::string_view name :
             {"Weights", "BlendWeights", "Vertices", "Normals", "Tangents", "Binormals"}) {
            if (Record* data = record.find(name)) {
                list.data.push_back(data);
            }
        }
        if (full_weights != nullptr && count > 1 && full_weights->array().size() == count) {
            list.data.push_back(full_weights);
        }
    }

    std::vector<PointList> lists;

private:
    void require_own(const Object& deformer) const {
        const bool cached = deformer.subtype() == "VertexCacheDeformer";
        if (cached || deformer.deforming_parents > 1) {
            fail(Error::Kind::refused,
                 "mesh '{}' is moved by {}, which cannot be given its twins; use --backfaces keep",
                 geometry_.name(), cached ? "a vertex cache" : "a deformer that it shares");
        }
    }

    const Object& geometry_;
    Record& section_;
};

} // namespace

std::vector<PointList> find_point_lists(const Object& geometry, Record& section,
                                        std::size_t index) {
    ListFinder finder(geometry, section);
    finder.visit_children(geometry, 1);
    for (Record& child : section.children[index].children) {
        if (child.name == "Shape") {
            finder.add_list(child, nullptr);
        }
    }
    return std::move(finder.lists);
}

} // namespace leafwrap::fbx
