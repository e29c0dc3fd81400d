#include "layout.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/glob.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <set>

namespace leafwrap {
namespace {

using namespace raw;

/// Fields are worked out by recursion.
constexpr std::size_t most_fields = 256;

template <class... Args>
[[noreturn]] void fail_at(const toml::node& node, fmt::format_string<Args...> message,
                          Args&&... args) {
    fail(Error::Kind::usage, "line {}: {}", std::max(1U, node.source().begin.line),
         fmt::format(message, std::forward<Args>(args)...));
}

template <class T>
using Choices = std::initializer_list<std::pair<std::string_view, T>>;

/// A table that holds none but the keys given.
class Section {
public:
    Section(const toml::node& node, std::string_view name,
            std::initializer_list<std::string_view> keys)
        : table_(node.as_table()), name_(name) {
        if (table_ == nullptr) {
            fail_at(node, "{} is no table; give it the keys {}", name, fmt::join(keys, ", "));
        }
        for (const auto& entry : *table_) {
            if (std::find(keys.begin(), keys.end(), entry.first.str()) == keys.end()) {
                fail_at(entry.second, "unknown key '{}' in {}; use {}", entry.first.str(), name,
                        fmt::join(keys, ", "));
            }
        }
    }

    const toml::node* find(std::string_view key) const { return table_->get(key); }

    const toml::node& need(std::string_view key) const {
        if (find(key) == nullptr) {
            fail_at(*table_, "{} has no '{}'; add it", name_, key);
        }
        return *find(key);
    }

    template <class T>
    T choice(std::string_view key, Choices<T> choices) const {
        std::vector<std::string_view> names;
        for (const auto& [name, value] : choices) {
            if (need(key).value<std::string_view>() == name) {
                return value;
            }
            names.push_back(name);
        }
        fail_at(need(key), "'{}' has a value that is not known here; use \"{}\"", key,
                fmt::join(names, "\", \""));
    }

    /// A value that may be one item or a list of them. Empty if the key is absent.
    std::vector<const toml::node*> list(std::string_view key) const {
        std::vector<const toml::node*> items;
        if (const toml::array* array = table_->get_as<toml::array>(key)) {
            for (const toml::node& item : *array) {
                items.push_back(&item);
            }
        } else if (find(key) != nullptr) {
            items.push_back(find(key));
        }
        return items;
    }

private:
    const toml::table* table_;
    std::string_view name_;
};

template <class T>
T value_of(const toml::node& node, std::string_view key, std::string_view wanted) {
    const std::optional<T> value = node.value<T>();
    if (!value) {
        fail_at(node, "'{}' has the wrong kind of value; give {}", key, wanted);
    }
    return *value;
}

std::size_t unsigned_bytes(const Section& section) {
    return section.choice<std::size_t>("type",
                                       {{"uint8", 1}, {"uint16", 2}, {"uint32", 4}, {"uint64", 8}});
}

VectorType vector_type(const Section& section, bool is_position) {
    using enum VectorType::Kind;
    if (is_position) {
        return section.choice<VectorType>(
            "type", {{"float32", {floating, 32}}, {"float16", {floating, 16}}});
    }
    return section.choice<VectorType>("type", {{"float32", {floating, 32}},
                                               {"float16", {floating, 16}},
                                               {"snorm8", {snorm, 8}},
                                               {"snorm16", {snorm, 16}},
                                               {"snorm10_10_10_2", {snorm, 10}},
                                               {"unorm8", {unorm, 8}},
                                               {"unorm16", {unorm, 16}},
                                               {"unorm10_10_10_2", {unorm, 10}}});
}

class LayoutReader {
public:
    RawLayout read(const toml::table& document) {
        const Section top(document, "the layout",
                          {"extensions", "magic", "byte_order", "up", "metres_per_unit",
                           "file_size", "fields", "vertices", "indices", "range"});
        read_identity(top);
        read_space(top);
        if (const toml::node* fields = top.find("fields")) {
            read_fields(*fields);
        }
        layout_.file_size = optional_formula(top, "file_size");
        read_vertices(top.need("vertices"));
        if (const toml::node* node = top.find("indices")) {
            const Section indices(*node, "[indices]", {"offset", "count", "type"});
            layout_.indices = {formula(indices, "offset"), formula(indices, "count"),
                               unsigned_bytes(indices)};
        }
        for (const toml::node* range : top.list("range")) {
            read_range(*range);
        }
        if (layout_.ranges.empty()) {
            layout_.ranges.emplace_back();
        }
        return std::move(layout_);
    }

private:
    Formula formula(const Section& section, std::string_view key) const {
        const toml::node& node = section.need(key);
        const std::int64_t number = node.value_exact<std::int64_t>().value_or(-1);
        const std::optional<Formula> parsed =
            number >= 0 ? constant(number) : parse_formula(node.value_or(std::string_view()));
        if (!parsed) {
            fail_at(node, "'{}' is no count; give a number from 0 up, or a formula such as {}", key,
                    "\"16 + vertex_count * 32\"");
        }
        for (const Formula::Term& term : parsed->terms) {
            for (const std::string& name : term.names) {
                if (name != repetition_name && !layout_.fields.contains(name)) {
                    fail_at(node, "'{}' is not a field; add it to [fields]", name);
                }
            }
        }
        return *parsed;
    }

    std::optional<Formula> optional_formula(const Section& section, std::string_view key) const {
        return section.find(key) != nullptr ? std::optional(formula(section, key)) : std::nullopt;
    }

    void read_identity(const Section& top) {
        for (const toml::node* item : top.list("extensions")) {
            const std::string name = fold_case(value_of<std::string>(*item, "extensions", "text"));
            layout_.extensions.push_back(name.starts_with('.') ? name : '.' + name);
        }
        for (const toml::node* item : top.list("magic")) {
            if (const auto text = item->value<std::string>()) {
                layout_.magic += *text;
            } else {
                layout_.magic += static_cast<char>(
                    value_of<std::uint8_t>(*item, "magic", "text, or bytes from 0 to 255"));
            }
        }
        if (layout_.magic.empty() && layout_.extensions.empty()) {
            fail(Error::Kind::usage,
                 "nothing tells this layout's files from others; give 'magic' or 'extensions'");
        }
        if (top.find("byte_order") != nullptr) {
            layout_.byte_order = top.choice<std::endian>(
                "byte_order", {{"little", std::endian::little}, {"big", std::endian::big}});
        }
    }

    void read_space(const Section& top) {
        if (top.find("up") != nullptr) {
            const auto file_up = top.choice<Vec3d>("up", {{"x", Vec3d::UnitX()},
                                                          {"y", Vec3d::UnitY()},
                                                          {"z", Vec3d::UnitZ()},
                                                          {"-x", -Vec3d::UnitX()},
                                                          {"-y", -Vec3d::UnitY()},
                                                          {"-z", -Vec3d::UnitZ()}});
            const Vec3d across = file_up.x() == 0 ? Vec3d::UnitX() : Vec3d::UnitY();
            layout_.to_scene.linear() << across.transpose(), file_up.transpose(),
                across.cross(file_up).transpose();
        }
        if (const toml::node* node = top.find("metres_per_unit")) {
            const auto scale = value_of<double>(*node, "metres_per_unit", "a number");
            if (!std::isnormal(scale) || scale < 0) {
                fail_at(*node, "'metres_per_unit' is out of range; give a number above 0");
            }
            layout_.to_scene.linear() *= scale;
        }
    }

    void read_fields(const toml::node& node) {
        const toml::table* table = node.as_table();
        if (table == nullptr || table->size() > most_fields || table->contains(repetition_name)) {
            fail_at(node, "[fields] cannot be used; give a table of up to {}, none named '{}'",
                    most_fields, repetition_name);
        }
        for (const auto& entry : *table) {
            layout_.fields.emplace(entry.first.str(), Field());
        }
        for (auto& [name, field] : layout_.fields) {
            const Section section(*table->get(name), name, {"offset", "type", "equals"});
            field = {formula(section, "offset"), unsigned_bytes(section)};
            for (const toml::node* item : section.list("equals")) {
                field.accepted.push_back(value_of<std::uint64_t>(*item, "equals", "whole numbers"));
            }
        }
        for (const auto& [name, field] : layout_.fields) {
            std::set<std::string> used;
            collect_names(field.offset, used);
            if (used.contains(name)) {
                fail_at(*table->get(name), "the offset of '{}' depends on itself; change it", name);
            }
        }
    }

    void collect_names(const Formula& formula, std::set<std::string>& used) const {
        for (const Formula::Term& term : formula.terms) {
            for (const std::string& name : term.names) {
                if (name != repetition_name && used.insert(name).second) {
                    collect_names(layout_.fields.at(name).offset, used);
                }
            }
        }
    }

    Attribute attribute(const Section& vertices, std::string_view name) const {
        const toml::node& node = vertices.need(name);
        const Section section = name == "tangent"
                                    ? Section(node, name, {"offset", "type", "stride", "sign"})
                                    : Section(node, name, {"offset", "type", "stride"});
        const toml::node* sign = section.find("sign");
        return {formula(section, "offset"),
                formula(section.find("stride") != nullptr ? section : vertices, "stride"),
                vector_type(section, name == "position"),
                sign != nullptr && value_of<bool>(*sign, "sign", "true or false")};
    }

    void read_vertices(const toml::node& node) {
        const Section vertices(
            node, "[vertices]",
            {"offset", "count", "stride", "position", "normal", "tangent", "binormal"});
        layout_.vertex_offset = formula(vertices, "offset");
        layout_.vertex_count = formula(vertices, "count");
        layout_.position = attribute(vertices, "position");
        layout_.normal = attribute(vertices, "normal");
        if (vertices.find("tangent") != nullptr) {
            layout_.tangent = attribute(vertices, "tangent");
        }
        if (vertices.find("binormal") != nullptr) {
            layout_.binormal = attribute(vertices, "binormal");
        }
    }

    void read_range(const toml::node& node) {
        const Section range(node, "[[range]]",
                            {"name", "repeat", "lod", "first", "count", "base_vertex"});
        const toml::node* name = range.find("name");
        layout_.ranges.push_back(
            {.name = name != nullptr ? value_of<std::string>(*name, "name", "text") : "",
             .repeat = optional_formula(range, "repeat").value_or(constant(1)),
             .lod = optional_formula(range, "lod"),
             .first = optional_formula(range, "first").value_or(Formula()),
             .count = optional_formula(range, "count"),
             .base_vertex = optional_formula(range, "base_vertex").value_or(Formula())});
    }

    RawLayout layout_;
};

} // namespace

std::shared_ptr<const RawLayout> parse_raw_layout(std::string_view toml) {
    try {
        return std::make_shared<const RawLayout>(LayoutReader().read(toml::parse(toml)));
    } catch (const toml::parse_error& error) {
        fail(Error::Kind::usage, "line {}: {}; correct the TOML", error.source().begin.line,
             error.description());
    }
}

} // namespace leafwrap
