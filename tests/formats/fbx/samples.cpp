#include "samples.hpp"

#include "support/shapes.hpp"

#include <numeric>

namespace leafwrap::test::fbx {
namespace {

using namespace std::string_literals;

/// Makes arrays with or without what the square's twin adds. The twin has the points 5 to 8 and
/// the corners 7 to 10, which copy corners 0, 3, 2 and 1. Its edges copy edges 3, 2, 1 and 0.
struct Arrays {
    bool twinned = false;

    template <class T>
    Entry make(const std::string& name, T own, const T& twins) const {
        if (twinned) {
            own.insert(own.end(), twins.begin(), twins.end());
        }
        return {name, {own}};
    }
    Entry ints(const std::string& name, const Ints& own, const Ints& twins = {}) const {
        return make(name, own, twins);
    }
    Entry doubles(const std::string& name, const Doubles& own, const Doubles& twins = {}) const {
        return make(name, own, twins);
    }
};

std::vector<Entry> laden_geometry(const Arrays& with) {
    return {with.doubles("Vertices", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 2, 0, 0},
                         {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}),
            with.ints("PolygonVertexIndex", {0, 1, 2, ~3, 1, 4, ~2}, {5, 8, 7, ~6}),
            with.ints("Edges", {0, 1, 2, 3, 4, 5}, {7, 8, 9, 10}),
            element("Normal", 0, "ByPolygon",
                    {with.doubles("Normals", {0, 0.6, 0.8, 0, 0, 1}, {0, 0.6, 0.8}),
                     with.doubles("NormalsW", {2, 3}, {2})}),
            element("Color", 0, "AllSame", {with.doubles("Colors", {1, 0.5, 0.25, 1})}, "wind"),
            element("UV", 0, "ByPolygonVertex",
                    {with.doubles("UV", {0, 0, 1, 0, 1, 1, 0, 1}),
                     with.ints("UVIndex", {0, 1, 2, 3, 0, 1, 3}, {0, 3, 2, 1})},
                    "map1"),
            element("UV", 1, "ByVertice",
                    {with.doubles("UV", {1, 2, 3, 4, 5, 6, 7, 8, 9, 0}, {1, 2, 3, 4, 5, 6, 7, 8})},
                    "pivots"),
            element("Smoothing", 0, "ByEdge",
                    {with.ints("Smoothing", {1, 1, 0, 0, 1, 0}, {0, 0, 1, 1})}),
            element("Material", 0, "ByPolygon", {with.ints("Materials", {1, 0}, {1})}),
            element("UserData", 0, "ByPolygonVertex",
                    {{"UserDataArray",
                      {},
                      {with.doubles("UserData", {0, 1, 2, 3, 4, 5, 6}, {0, 3, 2, 1})}}}),
            layer(0, {"Normal", "Color", "UV", "Smoothing", "Material", "UserData"}),
            layer(1, {"UV"}),
            {"Shape",
             {"as FBX 2011 has it"s},
             {with.ints("Indexes", {2}, {7}), with.doubles("Vertices", {0, 0, 4}, {0, 0, 4})}}};
}

void add_deformers(Builder& file, Id geometry, const Arrays& with) {
    const auto add = [&](Id parent, const std::string& subtype, const std::vector<Entry>& records) {
        const Id id = file.add(subtype == "Shape" ? "Geometry" : "Deformer", "", subtype, records);
        file.connect(id, parent);
        return id;
    };
    const Id skin =
        add(geometry, "Skin",
            {with.ints("Indexes", {0, 4}, {5}), with.doubles("BlendWeights", {0.5, 1}, {0.5})});
    const Id cluster = add(skin, "Cluster",
                           {with.ints("Indexes", {3, 4, 1}, {8, 6}),
                            with.doubles("Weights", {0.25, 1, 0.75}, {0.25, 0.75}),
                            with.doubles("Transform", {1, 0, 0})});
    file.connect(file.add_model("bone", 0, {}, "LimbNode"), cluster);

    // Maya has a full weight for each shape, and Blender one for each point.
    const Id shapes = add(geometry, "BlendShape", {{"Version", {100}}});
    for (const Entry& weights :
         {with.doubles("FullWeights", {100}), with.doubles("FullWeights", {50, 100}, {100})}) {
        add(add(shapes, "BlendShapeChannel", {weights}), "Shape",
            {with.ints("Indexes", {4, 0}, {5}),
             with.doubles("Vertices", {1, 2, 3, 4, 5, 6}, {4, 5, 6}),
             with.doubles("Normals", {0, 0, 0, 0.5, 0, 0}, {0.5, 0, 0})});
    }
}

} // namespace

Builder laden_mesh(bool twinned) {
    Builder file;
    const Id geometry = file.add_mesh(laden_geometry({twinned}), "leaves");
    for (const char* name : {"bark", "leaf"}) {
        const Id material = file.add("Material", name, "", {{"Version", {102}}});
        file.connect(material, geometry + 1);
        file.add_texture(material, "NormalMap", name + ".png"s);
    }
    add_deformers(file, geometry, {twinned});
    return file;
}

Builder crown(std::size_t cards) {
    const Mesh mesh = random_crown(1, cards);
    const auto doubles = [](const auto& vectors) {
        const Array<float> floats = vectors.template as<float>();
        return Doubles(floats.begin(), floats.end());
    };
    Ints edges(mesh.positions.size());
    std::iota(edges.begin(), edges.end(), 0);
    Ints corners = edges;
    for (std::size_t last = 3; last < corners.size(); last += 4) {
        corners[last] = ~corners[last];
    }
    Builder file;
    file.add_mesh(
        {{"Vertices", {doubles(mesh.positions)}},
         {"PolygonVertexIndex", {corners}},
         {"Edges", {edges}},
         element("Normal", 0, "ByVertice",
                 {{"Normals", {doubles(mesh.normals.values())}},
                  {"NormalsW", {Doubles(edges.size(), 1)}}}),
         element("UV", 0, "ByPolygonVertex",
                 {{"UV", {doubles(mesh.uv_sets[0].values())}}, {"UVIndex", {edges}}}, "map1"),
         element("Smoothing", 0, "ByEdge", {{"Smoothing", {Ints(edges.size(), 1)}}}),
         layer(0, {"Normal", "UV", "Smoothing"})},
        "leaves");
    return file;
}

} // namespace leafwrap::test::fbx
