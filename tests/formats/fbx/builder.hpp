#pragma once

#include "leafwrap/core/error.hpp"
#include "leafwrap/formats/fbx/fbx.hpp"

#include <gmock/gmock.h>

#include <deque>
#include <variant>

// Makes FBX files for the tests, and shares no code with the reader or the writer.

namespace leafwrap::test::fbx {

using Id = std::int64_t;
using Doubles = std::vector<double>;
using Ints = std::vector<std::int32_t>;
struct Raw {
    std::string bytes;
};
struct ObjectName {
    std::string name;
    std::string type;
};
using Value = std::variant<std::int32_t, Id, double, std::string, ObjectName, Raw, Doubles, Ints>;

struct Entry {
    std::string name;
    std::vector<Value> values;
    std::vector<Entry> children;

    /// The first child with this name, which must exist.
    Entry& operator[](std::string_view child);
    void add(Entry child) { children.push_back(std::move(child)); }
};

struct Style {
    enum class Syntax : std::uint8_t { binary32, binary64, ascii };

    Syntax syntax = Syntax::binary32;
    /// zlib's level for all arrays.
    std::optional<int> deflate;
    /// Binary: null records close lists of children.
    bool closes = true;
};
inline const Style binary32{};
inline const Style binary64{Style::Syntax::binary64};
inline const Style ascii{Style::Syntax::ascii};
inline const Style deflated{Style::Syntax::binary64, 6};
inline const std::array<Style, 4> all_styles = {binary32, binary64, ascii, deflated};

/// A `P` record.
Entry property(const std::string& name, const std::vector<Value>& values);
Entry property(const std::string& name, const Vec3d& vector);

/// `kind` is what follows "LayerElement". It is indexed if the last array is named so.
Entry element(const std::string& kind, int index, const std::string& mapping,
              const std::vector<Entry>& arrays, const std::string& name = "");
/// Lists one element of each of these kinds, all with the layer's own index.
Entry layer(int index, const std::vector<std::string>& kinds);

/// A geometry's records: a unit square that faces +Z (points 0 to 3), and a triangle beside it
/// (points 1, 4, 2), with their six edges.
std::vector<Entry> square_and_triangle();

class Builder {
public:
    /// Metres, Y up.
    Entry settings{"Properties70", {}, {property("UnitScaleFactor", {100.0})}};
    Entry model_template{"Properties70"};
    int version = 0;

    Id add(const std::string& type, const std::string& name, const std::string& subtype,
           const std::vector<Entry>& records = {});
    Id add_model(const std::string& name, Id parent = 0, const std::vector<Entry>& properties = {},
                 const std::string& subtype = "Mesh");
    /// Adds a Geometry below a new model, whose id is the next.
    Id add_mesh(const std::vector<Entry>& records, const std::string& name = "mesh");
    /// Adds a Texture that drives one of a material's properties, and gives its Video.
    Id add_texture(Id material, const std::string& driven, const std::string& path,
                   const std::vector<Entry>& properties = {});
    void connect(Id child, Id parent, const std::string& driven = "");
    void set_stamp(const std::string& stamp);
    Entry& operator[](Id id) { return objects_.at(id - 1); }

    std::string text(const Style& style = binary32) const;
    std::unique_ptr<Document> read(const Style& style = binary32) const;

private:
    std::deque<Entry> objects_;
    std::vector<Entry> connections_;
};

std::unique_ptr<Document> read_text(const std::string& file);

/// The file with these edits and the stamp "1".
std::string written(const Document& document, const std::vector<MeshEdit>& meshes);

/// An ASCII file's content, whatever its layout.
std::string without_spaces(std::string text);

/// Reads a file and all its channels. Gives the message of the Error, or nothing if there is none.
std::string failure_of(const std::string& file);

/// Expects the same parts with the same triangles and channels, in any order of vertices.
void expect_alike(const Scene& found, const Scene& expected);

} // namespace leafwrap::test::fbx
