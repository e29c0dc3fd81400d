#include "builder.hpp"

#include <fmt/ranges.h>
#include <zlib.h>

namespace leafwrap::test::fbx {
namespace {

using namespace std::string_literals;

template <class T>
std::string bytes_of(T number, std::size_t size = sizeof(T)) {
    return {reinterpret_cast<const char*>(&number), size};
}

struct BinaryValue {
    std::optional<int> deflate;

    std::string operator()(std::int32_t number) const { return 'I' + bytes_of(number); }
    std::string operator()(Id number) const { return 'L' + bytes_of(number); }
    std::string operator()(double number) const { return 'D' + bytes_of(number); }
    std::string operator()(const std::string& text) const { return 'S' + counted(text); }
    std::string operator()(const Raw& raw) const { return 'R' + counted(raw.bytes); }
    std::string operator()(const ObjectName& object) const {
        return 'S' + counted(object.name + "\0\1"s + object.type);
    }
    template <class T>
    std::string operator()(const std::vector<T>& numbers) const {
        std::string data;
        for (const T number : numbers) {
            data += bytes_of(number);
        }
        if (deflate) {
            uLongf size = compressBound(data.size());
            std::string packed(size, '\0');
            compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                      reinterpret_cast<const Bytef*>(data.data()), data.size(), *deflate);
            data = packed.substr(0, size);
        }
        return (std::is_integral_v<T> ? 'i' : 'd') + bytes_of(numbers.size(), 4) +
               bytes_of(deflate ? 1 : 0) + counted(data);
    }

    static std::string counted(const std::string& data) { return bytes_of(data.size(), 4) + data; }
};

struct TextValue {
    std::string indent;

    template <class T>
    std::string operator()(T number) const {
        return fmt::to_string(number);
    }
    std::string operator()(const std::string& text) const { return '"' + text + '"'; }
    std::string operator()(const Raw& raw) const { return ",\n \"" + raw.bytes + '"'; }
    std::string operator()(const ObjectName& object) const {
        return '"' + object.type + "::" + object.name + '"';
    }
    template <class T>
    std::string operator()(const std::vector<T>& numbers) const {
        return fmt::format("*{0} {{\n{1}\ta: {2}\n{1}}} ", numbers.size(), indent,
                           fmt::join(numbers, ","));
    }
};

void add_binary(std::string& file, const Entry& entry, const Style& style) {
    const std::size_t width = style.syntax == Style::Syntax::binary64 ? 8 : 4;
    std::string values;
    for (const Value& value : entry.values) {
        values += std::visit(BinaryValue{style.deflate}, value);
    }
    const std::size_t start = file.size();
    file += std::string(width, '\0') + bytes_of(entry.values.size(), width) +
            bytes_of(values.size(), width) + bytes_of(entry.name.size(), 1) + entry.name + values;
    for (const Entry& child : entry.children) {
        add_binary(file, child, style);
    }
    if (style.closes && (!entry.children.empty() || entry.values.empty())) {
        file += std::string(3 * width + 1, '\0');
    }
    file.replace(start, width, bytes_of(file.size(), width));
}

void add_text(std::string& file, const Entry& entry, const std::string& indent) {
    file += indent + entry.name + ": ";
    for (const Value& value : entry.values) {
        file += (&value == entry.values.data() ? "" : ", ") + std::visit(TextValue{indent}, value);
    }
    if (!entry.children.empty() || entry.values.empty()) {
        file += " {\n";
        for (const Entry& child : entry.children) {
            add_text(file, child, indent + '\t');
        }
        file += indent + '}';
    }
    file += '\n';
}

/// Each triangle as the values of all channels at its corners, from its least corner on.
std::vector<std::vector<std::vector<float>>> triangles_of(const Mesh& mesh) {
    std::vector<std::vector<float>> vertices(mesh.positions.size());
    const auto add = [&](const auto& values) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            vertices.at(i).insert(vertices[i].end(), values[i].begin(), values[i].end());
        }
    };
    const auto add_sets = [&](const auto& sets) {
        for (const auto& set : sets) {
            add(set.values());
        }
    };
    add(mesh.positions);
    add(mesh.normals.values());
    add_sets(mesh.tangent_sets);
    add_sets(mesh.uv_sets);
    add_sets(mesh.color_sets);
    std::vector<std::vector<std::vector<float>>> triangles;
    for (const auto& [a, b, c] : mesh.triangles) {
        auto& corners = triangles.emplace_back();
        corners = {vertices[a], vertices[b], vertices[c]};
        std::rotate(corners.begin(), std::ranges::min_element(corners), corners.end());
    }
    std::ranges::sort(triangles);
    return triangles;
}

} // namespace

Entry& Entry::operator[](std::string_view child) {
    return children.at(std::ranges::find(children, child, &Entry::name) - children.begin());
}

Entry property(const std::string& name, const std::vector<Value>& values) {
    Entry entry{"P", {name, ""s, ""s, ""s}};
    entry.values.insert(entry.values.end(), values.begin(), values.end());
    return entry;
}

Entry property(const std::string& name, const Vec3d& vector) {
    return property(name, std::vector<Value>{vector.x(), vector.y(), vector.z()});
}

Entry element(const std::string& kind, int index, const std::string& mapping,
              const std::vector<Entry>& arrays, const std::string& name) {
    const bool indexed = arrays.size() > 1 && arrays.back().name.ends_with("Index");
    Entry entry{"LayerElement" + kind, {index}};
    entry.add({"Version", {101}});
    entry.add({"Name", {name}});
    entry.add({"MappingInformationType", {mapping}});
    entry.add({"ReferenceInformationType", {indexed ? "IndexToDirect"s : "Direct"s}});
    entry.children.insert(entry.children.end(), arrays.begin(), arrays.end());
    return entry;
}

Entry layer(int index, const std::vector<std::string>& kinds) {
    Entry entry{"Layer", {index}, {{"Version", {100}}}};
    for (const std::string& kind : kinds) {
        entry.add(
            {"LayerElement", {}, {{"Type", {"LayerElement" + kind}}, {"TypedIndex", {index}}}});
    }
    return entry;
}

std::vector<Entry> square_and_triangle() {
    return {{"Vertices", {Doubles{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 2, 0, 0}}},
            {"PolygonVertexIndex", {Ints{0, 1, 2, ~3, 1, 4, ~2}}},
            {"Edges", {Ints{0, 1, 2, 3, 4, 5}}}};
}

Id Builder::add(const std::string& type, const std::string& name, const std::string& subtype,
                const std::vector<Entry>& records) {
    const Id id = std::ssize(objects_) + 1;
    objects_.push_back({type, {id, ObjectName{name, type}, subtype}, records});
    return id;
}

Id Builder::add_model(const std::string& name, Id parent, const std::vector<Entry>& properties,
                      const std::string& subtype) {
    const Id model = add("Model", name, subtype, {{"Properties70", {}, properties}});
    connect(model, parent);
    return model;
}

Id Builder::add_mesh(const std::vector<Entry>& records, const std::string& name) {
    const Id geometry = add("Geometry", name, "Mesh", records);
    connect(geometry, add_model(name));
    return geometry;
}

Id Builder::add_texture(Id material, const std::string& driven, const std::string& path,
                        const std::vector<Entry>& properties) {
    const Id texture =
        add("Texture", "", "", {{"Properties70", {}, properties}, {"RelativeFilename", {path}}});
    const Id video = add("Video", "", "Clip", {{"RelativeFilename", {path}}});
    connect(texture, material, driven);
    connect(video, texture);
    return video;
}

void Builder::connect(Id child, Id parent, const std::string& driven) {
    connections_.push_back({"C", {driven.empty() ? "OO"s : "OP"s, child, parent}});
    if (!driven.empty()) {
        connections_.back().values.emplace_back(driven);
    }
}

void Builder::set_stamp(const std::string& stamp) {
    settings.add({"P", {"leafwrap"s, "KString"s, ""s, "U"s, stamp}});
}

std::string Builder::text(const Style& style) const {
    const bool wide = style.syntax == Style::Syntax::binary64;
    const int stated = version != 0 ? version : (wide ? 7500 : 7400);
    const auto geometries =
        static_cast<int>(std::ranges::count(objects_, "Geometry", &Entry::name));
    const std::vector<Entry> sections = {
        {"FBXHeaderExtension", {}, {{"FBXVersion", {stated}}}},
        {"GlobalSettings", {}, {settings}},
        {"Definitions",
         {},
         {{"Count", {static_cast<int>(objects_.size())}},
          {"ObjectType", {"Geometry"s}, {{"Count", {geometries}}}},
          {"ObjectType", {"Model"s}, {{"PropertyTemplate", {"FbxNode"s}, {model_template}}}}}},
        {"Objects", {}, {objects_.begin(), objects_.end()}},
        {"Connections", {}, connections_}};

    if (style.syntax == Style::Syntax::ascii) {
        std::string file = "; FBX 7.4.0 project file\n\n";
        for (const Entry& section : sections) {
            add_text(file, section, "");
        }
        return file;
    }
    std::string file = "Kaydara FBX Binary  \0\x1A\0"s + bytes_of(stated);
    for (const Entry& section : sections) {
        add_binary(file, section, style);
    }
    file += std::string(wide ? 25 : 13, '\0') + std::string(16, '\xFA');
    file += std::string(16 - file.size() % 16 + 4, '\0');
    return file + bytes_of(stated) + std::string(120, '\0') + std::string(16, '\xF8');
}

std::unique_ptr<Document> Builder::read(const Style& style) const { return read_text(text(style)); }

std::unique_ptr<Document> read_text(const std::string& file) {
    // Of the exact size, so that a sanitizer sees a read past the end.
    const auto held = std::make_shared<const std::vector<char>>(file.begin(), file.end());
    return read_fbx(Bytes(held, *held));
}

std::string written(const Document& document, const std::vector<MeshEdit>& meshes) {
    return std::string(as_text(flatten(document.write({meshes, "1"}, {}).content)));
}

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
    return text;
}

std::string failure_of(const std::string& file) {
    try {
        const auto document = read_text(file);
        for (const Mesh& mesh : document->scene().meshes) {
            const auto decode = [](const auto& channel) { channel.values(); };
            decode(mesh.normals);
            std::ranges::for_each(mesh.tangent_sets, decode);
            std::ranges::for_each(mesh.uv_sets, decode);
            std::ranges::for_each(mesh.color_sets, decode);
        }
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

void expect_alike(const Scene& found, const Scene& expected) {
    ASSERT_EQ(found.parts.size(), expected.parts.size());
    for (std::size_t i = 0; i < found.parts.size(); ++i) {
        const Part& part = found.parts[i];
        ASSERT_EQ(part.mesh, expected.parts[i].mesh);
        EXPECT_EQ(part.to_scene.matrix(), expected.parts[i].to_scene.matrix());
        EXPECT_EQ(triangles_of(found.meshes[part.mesh]), triangles_of(expected.meshes[part.mesh]));
    }
}

} // namespace leafwrap::test::fbx
