#include "checks.hpp"

#include <gmock/gmock.h>

#include <cstring>
#include <set>

namespace leafwrap::test {
namespace {

constexpr const char* meshopt = "EXT_meshopt_compression";

template <class T>
T load(const char* bytes) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

double load_component(const char* bytes, int component) {
    switch (component) {
    case i8:
        return load<std::int8_t>(bytes);
    case u8:
        return load<std::uint8_t>(bytes);
    case i16:
        return load<std::int16_t>(bytes);
    case u16:
        return load<std::uint16_t>(bytes);
    case u32:
        return load<std::uint32_t>(bytes);
    default:
        return load<float>(bytes);
    }
}

std::size_t width_of(const Json& accessor) {
    const std::string type = accessor.at("type");
    return type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type[3] - '0';
}

/// `place` has a "bufferView", and perhaps a "byteOffset".
std::vector<double> read_rows(const Stored& file, const Json& place, int component,
                              std::size_t count, std::size_t width) {
    const Json& view = file.json.at("bufferViews").at(place.at("bufferView").get<std::size_t>());
    const std::size_t size = size_of(component);
    const std::size_t stride = view.value("byteStride", size * width);
    const std::size_t start = view.value("byteOffset", 0) + place.value("byteOffset", 0);
    EXPECT_EQ(start % size, 0);
    std::vector<double> values;
    values.reserve(count * width);
    for (std::size_t i = 0; i < count * width; ++i) {
        values.push_back(
            load_component(&file.bin.at(start + i / width * stride + i % width * size), component));
    }
    return values;
}

/// The numbers under these keys at any depth, and those in objects and lists under them.
void collect(const Json& json, const std::set<std::string>& keys, std::set<std::size_t>& found,
             bool inside = false) {
    if (inside && json.is_number()) {
        found.insert(json.get<std::size_t>());
    }
    for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item) {
        const std::string key = json.is_object() ? item.key() : "";
        if (key != "sparse" || keys.contains("bufferView")) {
            collect(*item, keys, found, inside || keys.contains(key));
        }
    }
}

void expect_all_used(const Json& json) {
    std::set<std::size_t> used;
    collect(json, {"attributes", "targets", "indices", "input", "output", "inverseBindMatrices"},
            used);
    EXPECT_EQ(used.size(), json.at("accessors").size()) << "accessors in use";
    used.clear();
    collect(json, {"bufferView"}, used);
    EXPECT_EQ(used.size(), json.at("bufferViews").size()) << "views in use";
}

void expect_no_dead_bytes(const Stored& file) {
    std::map<std::size_t, std::size_t> needed;
    for (const Json& accessor : file.json.at("accessors")) {
        if (accessor.contains("bufferView")) {
            const std::size_t size = width_of(accessor) * size_of(accessor.at("componentType"));
            needed[accessor["bufferView"]] +=
                accessor.at("count").get<std::size_t>() * (size < 3 ? size : (size + 3) / 4 * 4) +
                3;
        }
    }
    std::size_t stored = 0;
    std::size_t index = 0;
    for (const Json& view : file.json.at("bufferViews")) {
        const std::size_t length = view.at("byteLength");
        // Interleaved meshes that share a view share its stride too.
        if (needed.contains(index) && view.value("byteStride", 0) <= 16) {
            EXPECT_LE(length, needed[index]) << "view " << index;
        }
        EXPECT_EQ(view.value("byteStride", 0) % 4, 0);
        stored += view.at("buffer") == 0 ? length + 3 : 0;
        if (view.contains("extensions")) {
            const Json& terms = view["extensions"].at(meshopt);
            EXPECT_EQ(length, terms.at("count").get<std::size_t>() * terms.value("byteStride", 0));
            EXPECT_EQ(view.value("byteStride", terms["byteStride"]), terms["byteStride"]);
            stored += terms.at("byteLength").get<std::size_t>() + 3;
        }
        ++index;
    }
    EXPECT_LE(file.bin.size(), stored);
}

bool is_readable(const Stored& file, const Json& accessor) {
    return accessor.contains("bufferView")
               ? file.json["bufferViews"][accessor["bufferView"].get<std::size_t>()]["buffer"] == 0
               : accessor.contains("sparse");
}

void expect_true_bounds(const Stored& file) {
    for (std::size_t i = 0; i < file.json.at("accessors").size(); ++i) {
        const Json& accessor = file.json["accessors"][i];
        if (accessor.contains("min") && is_readable(file, accessor)) {
            const Json measured = Column{file.values(i), width_of(accessor)}.describe();
            EXPECT_EQ(accessor["min"], measured["min"]) << "accessor " << i;
            EXPECT_EQ(accessor.at("max"), measured["max"]) << "accessor " << i;
        }
    }
}

using Corner = std::vector<float>;
using Face = std::tuple<std::array<Corner, 3>, std::string, bool>;

std::vector<Face> faces_of(const Scene& scene, const Part& part) {
    const Mesh& mesh = scene.meshes[part.mesh];
    std::vector<Corner> corners(mesh.positions.size());
    const auto append = [&](const auto& values) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            corners.at(i).insert(corners[i].end(), values[i].begin(), values[i].end());
        }
    };
    const auto append_sets = [&](const auto& sets) {
        for (const auto& set : sets) {
            append(set.values());
        }
    };
    append(mesh.positions);
    append(mesh.normals.values());
    append_sets(mesh.tangent_sets);
    append_sets(mesh.uv_sets);
    append_sets(mesh.color_sets);
    std::vector<Face> faces;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const auto [a, b, c] = mesh.triangles[i];
        const Material& material = scene.materials[part.materials.at(mesh.slot(i))];
        faces.emplace_back(std::array{corners[a], corners[b], corners[c]}, material.name,
                           material.double_sided);
    }
    std::sort(faces.begin(), faces.end());
    return faces;
}

} // namespace

Scene scene_of(const Bytes& file) { return read_gltf(file, nullptr)->scene(); }

Bytes write(const Bytes& file, const std::vector<MeshEdit>& edits, const std::string& extension) {
    return flatten(read_gltf(file, nullptr)
                       ->write({edits, edits.empty() ? "" : some_stamp}, {.extension = extension})
                       .content);
}

MeshEdit new_normals(const Scene& scene, std::size_t mesh) {
    Buffer<Vec3> normals;
    Buffer<Vec4> tangents;
    for (const Vec3& position : scene.meshes[mesh].positions) {
        normals.push_back((position + up()).normalized());
        tangents.emplace_back(normals.back().unitOrthogonal().homogeneous());
    }
    MeshEdit edit = keep_mesh(scene, mesh);
    edit.normals = std::move(normals);
    if (!scene.meshes[mesh].tangent_sets.empty()) {
        edit.tangent_sets.writes = {{.values = std::move(tangents)}};
    }
    return edit;
}

MeshEdit with_twins(const Scene& scene, std::size_t mesh) {
    MeshEdit edit = new_normals(scene, mesh);
    edit.sides = Buffer<Side>(edit.triangles.size(), Side::twin);
    return edit;
}

Stored::Stored(const Bytes& glb) {
    const std::size_t size = load<std::uint32_t>(glb.data() + 12);
    EXPECT_EQ(load<std::uint32_t>(glb.data() + 8), glb.size());
    EXPECT_EQ(size % 4, 0);
    json = Json::parse(as_text(glb).substr(20, size));
    bin = as_text(glb).substr(28 + size, load<std::uint32_t>(glb.data() + 20 + size));
}

const Json& Stored::primitive(std::size_t mesh, std::size_t index) const {
    return json.at("meshes").at(mesh).at("primitives").at(index);
}

std::vector<double> Stored::values(std::size_t accessor) const {
    const Json& terms = json.at("accessors").at(accessor);
    const std::size_t width = width_of(terms);
    const std::size_t count = terms.at("count");
    const int component = terms.at("componentType");
    std::vector<double> all = terms.contains("bufferView")
                                  ? read_rows(*this, terms, component, count, width)
                                  : std::vector<double>(count * width);
    if (terms.contains("sparse")) {
        const Json& sparse = terms["sparse"];
        const Json& where = sparse.at("indices");
        const auto places = read_rows(*this, where, where.at("componentType"), sparse["count"], 1);
        const auto apart = read_rows(*this, sparse.at("values"), component, places.size(), width);
        for (std::size_t i = 0; i < apart.size(); ++i) {
            all.at(static_cast<std::size_t>(places[i / width]) * width + i % width) = apart[i];
        }
    }
    return all;
}

void expect_sound(const Bytes& glb) {
    const Stored file(glb);
    expect_all_used(file.json);
    expect_no_dead_bytes(file);
    expect_true_bounds(file);
}

void expect_same_look(const Scene& actual, const Scene& expected) {
    ASSERT_EQ(actual.parts.size(), expected.parts.size());
    EXPECT_EQ(actual.stamp, expected.stamp);
    for (std::size_t i = 0; i < actual.parts.size(); ++i) {
        EXPECT_EQ(actual.parts[i].node, expected.parts[i].node);
        EXPECT_EQ(actual.parts[i].to_scene.matrix(), expected.parts[i].to_scene.matrix());
        EXPECT_TRUE(faces_of(actual, actual.parts[i]) == faces_of(expected, expected.parts[i]))
            << "part " << i;
    }
}

std::string failure(const std::function<void()>& action, Error::Kind kind) {
    try {
        action();
    } catch (const Error& error) {
        return error.kind() == kind ? error.what() : "an Error of another kind";
    }
    return "no Error";
}

} // namespace leafwrap::test
