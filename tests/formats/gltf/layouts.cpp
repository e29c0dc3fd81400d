#include "layouts.hpp"

#include "compressors.hpp"
#include "support/shapes.hpp"

#include <numeric>

namespace leafwrap::test {
namespace {

constexpr std::size_t cards = 12;

/// The plain bark, and the leaves that `store` makes.
Builder tree_with(const std::function<Json(Builder&)>& store) {
    Builder builder = with_materials();
    builder.add_node("bark", {builder.primitive(trunk(), 0)});
    Json leaves = store(builder);
    leaves["material"] = 1;
    builder.add_node("leaves", {leaves});
    return builder;
}

Json indexed(Builder& builder, const Columns& columns, const Mesh& mesh = layout_crown()) {
    return {{"attributes", builder.add_attributes(columns)},
            {"indices", builder.add_accessor(indices(mesh.triangles))}};
}

Column repeated(const std::vector<double>& row, std::size_t count, int component = f32) {
    Column column{.width = row.size(), .component = component};
    for (std::size_t i = 0; i < count; ++i) {
        column.values.insert(column.values.end(), row.begin(), row.end());
    }
    return column;
}

/// Accessors of both meshes share views. `pool` names a column's, and its columns are interleaved.
Builder pooled(const std::function<std::string(const Column&)>& pool, bool interleave) {
    Builder builder = with_materials();
    struct Pool {
        std::string bytes;
        std::size_t stride = 0;
        std::vector<std::size_t> accessors;
    };
    std::map<std::string, Pool> pools;
    const auto place = [&](Pool& into, const Column& column, std::size_t offset) {
        Json accessor = {{"bufferView", 0}, {"byteOffset", offset}};
        accessor.update(column.describe());
        return into.accessors.emplace_back(builder.add("accessors", accessor));
    };
    for (const std::size_t material : {0, 1}) {
        const Mesh mesh = material == 0 ? trunk() : layout_crown();
        Columns columns = columns_of(mesh);
        columns["TANGENT"] = repeated({1, 0, 0, -1}, mesh.positions.size());
        constexpr std::size_t row = 48;
        const std::size_t start = pools[pool(columns["TANGENT"])].bytes.size();
        std::size_t within = 0;
        Json primitive = {{"material", material}};
        for (const auto& [name, column] : columns) {
            Pool& into = pools[pool(column)];
            into.stride = interleave ? row : column.stride();
            const std::size_t offset = interleave ? start + within : into.bytes.size();
            into.bytes.resize(offset - within + column.count() * into.stride);
            const std::string bytes = column.bytes(column.stride());
            for (std::size_t i = 0; i < column.count(); ++i) {
                bytes.copy(&into.bytes[offset + i * into.stride], column.stride(),
                           i * column.stride());
            }
            primitive["attributes"][name] = place(into, column, offset);
            within += interleave ? column.stride() : 0;
        }
        Pool& faces = pools["indices"];
        primitive["indices"] = place(faces, indices(mesh.triangles), faces.bytes.size());
        faces.bytes += indices(mesh.triangles).bytes(2);
        builder.add_node(material == 0 ? "bark" : "leaves", {primitive});
    }
    for (const auto& [name, shared] : pools) {
        const std::size_t view = builder.add_view(
            shared.bytes,
            shared.stride == 0 ? Json::object() : Json{{"byteStride", shared.stride}});
        for (const std::size_t accessor : shared.accessors) {
            builder.json["accessors"][accessor]["bufferView"] = view;
        }
    }
    return builder;
}

Builder by_width() {
    return pooled([](const Column& column) { return std::to_string(column.width); }, false);
}

Builder interleaved() {
    return pooled([](const Column& /*column*/) { return "all"; }, true);
}

Json sparse(Builder& builder) {
    Json primitive = {{"indices", builder.add_accessor(indices(layout_crown().triangles))}};
    for (const auto& [name, column] : columns_of(layout_crown())) {
        primitive["attributes"][name] = builder.add_sparse(column, true);
    }
    return primitive;
}

Json quantized(Builder& builder) {
    Columns columns = columns_of(layout_crown());
    for (double& value : columns["POSITION"].values) {
        value = std::round(value * 1000);
    }
    columns["POSITION"].component = i16;
    columns["NORMAL"] = quantize(columns["NORMAL"], i8);
    columns["TEXCOORD_0"] = quantize(columns["TEXCOORD_0"], u16);
    columns["COLOR_0"] = quantize(repeated({0.2, 0.4, 1}, 4 * cards), u8);
    builder.use_extension("KHR_mesh_quantization", true);
    return indexed(builder, columns);
}

/// With twins, its vertices are too many for bytes.
Json byte_indices(Builder& builder) {
    const Mesh crown = random_crown(1, 32);
    return {{"attributes", builder.add_attributes(columns_of(crown))},
            {"indices", builder.add_accessor(indices(crown.triangles, u8))}};
}

Json in_mode(Builder& builder, int mode, bool with_indices) {
    Json primitive = {{"attributes", builder.add_attributes(columns_of(layout_crown()))},
                      {"mode", mode}};
    if (with_indices) {
        Column corners{std::vector<double>(4 * cards), 1, u16};
        std::iota(corners.values.rbegin(), corners.values.rend(), 0);
        primitive["indices"] = builder.add_accessor(corners);
    }
    return primitive;
}

/// Two primitives over one list of vertices.
Builder shared_vertices() {
    Builder builder = with_materials();
    builder.add_node("bark", {builder.primitive(trunk(), 0)});
    Mesh half = layout_crown();
    const Array<Triangle> rest = half.triangles.slice(cards, cards);
    half.triangles = half.triangles.slice(0, cards);
    const Json first = builder.primitive(half, 1);
    Json second = first;
    second["indices"] = builder.add_accessor(indices(rest));
    second["material"] = builder.add("materials", {{"name", "blossom"}, {"doubleSided", true}});
    builder.add_node("leaves", {first, second});
    return builder;
}

/// Another mesh and a set of points use the leaves' accessors.
Builder shared_accessors() {
    Builder builder = plain_tree(cards);
    const Json leaves = builder.json["meshes"][1]["primitives"][0];
    builder.json["meshes"][1]["primitives"].push_back(
        {{"attributes", leaves["attributes"]}, {"mode", 0}});
    builder.add_node("other", {leaves});
    return builder;
}

/// Target 0 is dense, target 1 sparse, and target 2 has no data.
Builder morphed() {
    return tree_with([](Builder& builder) {
        Columns columns = columns_of(layout_crown());
        columns["COLOR_0"] = repeated({0.25, 0.5, 1}, 4 * cards);
        Json primitive = indexed(builder, columns);
        Column thirds = columns["NORMAL"];
        for (std::size_t i = 0; i < thirds.values.size(); ++i) {
            thirds.values[i] = i / 3 % 3 == 0 ? thirds.values[i] : 0;
        }
        primitive["targets"] = {
            builder.add_attributes({{"POSITION", columns["NORMAL"]}, {"NORMAL", thirds}}),
            {{"POSITION", builder.add_sparse(thirds, false)},
             {"NORMAL", builder.add_sparse(thirds, false)}},
            {{"POSITION", builder.add("accessors", repeated({0, 0, 0}, 4 * cards).describe())}}};
        return primitive;
    });
}

/// Its one joint stands at (0, 2, 0) and is bound at (0, 1, 0).
Builder skinned() {
    Builder builder = tree_with([](Builder& leaves) {
        Columns columns = columns_of(layout_crown());
        columns["JOINTS_0"] = repeated({0, 0, 0, 0}, 4 * cards, u8);
        columns["WEIGHTS_0"] = repeated({1, 0, 0, 0}, 4 * cards);
        columns["_WIND"] = columns["POSITION"];
        return indexed(leaves, columns);
    });
    const std::size_t joint = builder.add("nodes", {{"translation", {0, 2, 0}}});
    builder.json["scenes"][0]["nodes"].push_back(joint);
    const std::size_t matrices =
        builder.add_accessor({{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}, 16});
    builder.json["nodes"][1]["skin"] =
        builder.add("skins", {{"joints", {joint}}, {"inverseBindMatrices", matrices}});
    const Json sampler = {{"input", builder.add_accessor({{0, 1}})},
                          {"output", builder.add_accessor({{0, 2, 0, 1, 2, 0}, 3})}};
    const Json channel = {{"sampler", 0}, {"target", {{"node", joint}, {"path", "translation"}}}};
    builder.add("animations",
                {{"samplers", Json::array({sampler})}, {"channels", Json::array({channel})}});
    return builder;
}

Builder draco() {
    Builder builder = with_materials();
    builder.use_extension("KHR_draco_mesh_compression", true);
    builder.add_node("bark", {draco_primitive(builder, columns_of(trunk()), trunk().triangles, 0)});
    const Mesh crown = layout_crown();
    builder.add_node("leaves", {draco_primitive(builder, columns_of(crown), crown.triangles, 1)});
    return builder;
}

} // namespace

Mesh layout_crown() { return random_crown(1, cards); }

const std::map<std::string, Builder>& layouts() {
    static const std::map<std::string, Builder> all = {
        {"plain", plain_tree(cards)},
        {"views_by_width", by_width()},
        {"interleaved", interleaved()},
        {"sparse", tree_with(sparse)},
        {"quantized", tree_with(quantized)},
        {"byte_indices", tree_with(byte_indices)},
        {"unindexed", tree_with([](Builder& builder) { return in_mode(builder, 4, false); })},
        {"strip", tree_with([](Builder& builder) { return in_mode(builder, 5, true); })},
        {"unindexed_fan", tree_with([](Builder& builder) { return in_mode(builder, 6, false); })},
        {"shared_vertices", shared_vertices()},
        {"shared_accessors", shared_accessors()},
        {"morphed", morphed()},
        {"skinned", skinned()},
        {"draco", draco()},
        {"meshopt", with_meshopt(by_width(), false)},
        {"meshopt_interleaved", with_meshopt(interleaved(), false)},
        {"meshopt_with_fallback", with_meshopt(by_width(), true)}};
    return all;
}

} // namespace leafwrap::test
