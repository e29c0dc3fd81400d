#include "draft.hpp"

#include "draco.hpp"

#include <algorithm>
#include <cmath>

namespace leafwrap::gltf {
namespace {

bool same_content(const Content& a, const Content& b) {
    return a.shape == b.shape && a.count == b.count && a.role == b.role &&
           std::equal(a.pieces.begin(), a.pieces.end(), b.pieces.begin(), b.pieces.end(),
                      [](const Bytes& x, const Bytes& y) { return as_text(x) == as_text(y); });
}

bool holds(const File& file, std::size_t accessor, const Content& content) {
    const Accessor& stored = file.accessors[accessor];
    if (stored.shape != content.shape || stored.count != content.count) {
        return false;
    }
    return content.pieces.empty() ? !stored.dense && !stored.sparse
                                  : as_text(restride(file.rows(accessor), content.stride).data) ==
                                        as_text(flatten(content.pieces));
}

void set_bound(Json& accessor, const char* key, const std::vector<double>& values, bool integers) {
    if (!std::all_of(values.begin(), values.end(), [](double x) { return std::isfinite(x); })) {
        accessor.erase(key);
        return;
    }
    Json& list = accessor[key] = Json::array();
    for (const double value : values) {
        list.push_back(integers ? Json(static_cast<std::int64_t>(value)) : Json(value));
    }
}

} // namespace

Content content_of(const Rows& rows) { return {rows.shape, rows.count, rows.stride, {rows.data}}; }

Content index_content(const std::vector<Array<std::uint32_t>>& lists, Component component) {
    Content content{.shape = {.component = component},
                    .stride = size_of(component),
                    .role = Content::Role::indices};
    for (const Array<std::uint32_t>& indices : lists) {
        content.count += indices.size();
        content.pieces.push_back(from_indices(indices, component));
    }
    return content;
}

Draft::Draft(const File& source)
    : file(source), json(source.json), accessors(source.accessors.size()) {
    for (const View& view : file.views) {
        views.push_back({.stored = view.stored ? std::optional(Rope{*view.stored}) : std::nullopt,
                         .compressed = view.compressed,
                         .in_source = view.stored.has_value()});
    }
    for_each_accessor_use(json, [&](Json& use) {
        accessors[as_index(use, "accessor", accessors.size())].fate.was_used = true;
    });
    for_each_view_use(json, views.size(),
                      [&](Json& use) { views[as_whole(use, "bufferView")].fate.was_used = true; });
}

void Draft::recall(const Record& record) {
    for (auto [index, entry] : record.accessors) {
        if (index >= file.accessors.size()) {
            break;
        }
        const auto is_scalar = [&](std::size_t i) { return file.accessors[i].shape.width == 1; };
        if (entry.copy_of &&
            (*entry.copy_of >= index || is_scalar(*entry.copy_of) != is_scalar(index))) {
            entry.copy_of.reset();
        }
        accessors[index].record = entry;
    }
}

std::size_t Draft::carry(std::size_t accessor) {
    accessors[accessor].carried = true;
    return accessor;
}

std::size_t Draft::add_accessor(Content content, std::optional<std::size_t> replaces) {
    const std::size_t index = accessors.size();
    // The keys are in the order that exporters use. The view is filled in when it is known.
    static const Json blank = {
        {"bufferView", nullptr}, {"componentType", nullptr}, {"count", nullptr}};
    Json fields = replaces ? list(json, "accessors")[*replaces] : blank;
    if (replaces) {
        if (const auto source = accessors[*replaces].record.copy_of) {
            if (holds(file, *source, content)) {
                return carry(*source);
            }
            replaces = source;
        }
        const std::size_t heir = accessors[*replaces].first_heir.value_or(index);
        if (const auto* earlier = heir == index ? nullptr : &accessors[heir].content;
            earlier != nullptr && *earlier && same_content(**earlier, content)) {
            return heir;
        }
        accessors[*replaces].first_heir = heir;
    }
    set_shape(fields, content.shape);
    fields["count"] = content.count;
    const bool stale = !content.same_bounds && (fields.contains("min") || fields.contains("max"));
    json["accessors"].push_back(std::move(fields));
    accessors.push_back({.fate = {.replaces = replaces}, .content = std::move(content)});
    if (stale) {
        measure(index);
    }
    return index;
}

void Draft::measure(std::size_t accessor) {
    const std::optional<Content>& content = accessors[accessor].content;
    if (!content) {
        return;
    }
    Bounds bounds;
    const char* previous = nullptr;
    for (const Bytes& piece : content->pieces) {
        if (std::exchange(previous, piece.data()) != piece.data()) {
            extend(bounds,
                   {content->shape, piece.size() / content->stride, content->stride, piece});
        }
    }
    const bool integers = content->shape.component != Component::f32;
    set_bound(json["accessors"][accessor], "min", bounds.min, integers);
    set_bound(json["accessors"][accessor], "max", bounds.max, integers);
}

std::size_t Draft::add_view(Rope bytes, Json fields, std::optional<std::size_t> replaces) {
    Json view = {{"buffer", 0U}, {"byteOffset", 0U}, {"byteLength", byte_count(bytes)}};
    for (auto field = fields.begin(); field != fields.end(); ++field) {
        view[field.key()] = std::move(*field);
    }
    json["bufferViews"].push_back(std::move(view));
    views.push_back({.fate = {.replaces = replaces}, .stored = std::move(bytes)});
    return views.size() - 1;
}

bool knows_all_uses(const Json& root) {
    constexpr std::array<std::string_view, 12> known = {
        "KHR_materials_", "KHR_texture_",          "EXT_texture_",        "KHR_lights_",
        "KHR_xmp",        "KHR_animation_pointer", lod_extension,         "KHR_mesh_quantization",
        draco_extension,  instancing_extension,    meshopt_extensions[0], meshopt_extensions[1]};
    const Json::array_t& used = list(root, "extensionsUsed");
    return std::all_of(used.begin(), used.end(), [&](const Json& name) {
        return name.is_string() && std::any_of(known.begin(), known.end(), [&](auto prefix) {
                   return name.get_ref<const std::string&>().starts_with(prefix);
               });
    });
}

void for_each_accessor_use(Json& root, const std::function<void(Json&)>& visit) {
    const auto one = [&](Json& holder, std::string_view key) {
        if (Json& use = existing(holder, key); !use.is_null()) {
            visit(use);
        }
    };
    const auto all = [&](Json& attributes) {
        std::for_each(attributes.begin(), attributes.end(), visit);
    };
    for (Json& mesh : existing(root, "meshes")) {
        for (Json& primitive : existing(mesh, "primitives")) {
            all(existing(primitive, "attributes"));
            one(primitive, "indices");
            for (Json& target : existing(primitive, "targets")) {
                all(target);
            }
        }
    }
    for (Json& skin : existing(root, "skins")) {
        one(skin, "inverseBindMatrices");
    }
    for (Json& animation : existing(root, "animations")) {
        for (Json& sampler : existing(animation, "samplers")) {
            one(sampler, "input");
            one(sampler, "output");
        }
    }
    for (Json& node : existing(root, "nodes")) {
        all(existing(existing_extension(node, instancing_extension), "attributes"));
    }
}

void for_each_view_use(Json& root, std::size_t count, const std::function<void(Json&)>& visit) {
    for_each_member(root, "bufferView", [&](Json& use) {
        if ((use.is_number_unsigned() || use.is_binary()) && as_whole(use, "bufferView") < count) {
            visit(use);
        }
    });
}

} // namespace leafwrap::gltf
