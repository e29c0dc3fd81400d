#include "draco.hpp"
#include "draft.hpp"

#include "leafwrap/core/limits.hpp"

#include <algorithm>
#include <set>

namespace leafwrap::gltf {
namespace {

constexpr const char* quantization_extension = "KHR_mesh_quantization";

/// Bytes of a source buffer that one view covers, or several that overlap.
struct Span {
    std::size_t buffer = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    std::optional<std::size_t> placed_at;
};

/// Writes each byte once, however many views cover it.
class BufferBuilder {
public:
    BufferBuilder(const Draft& draft, std::size_t alignment)
        : draft_(draft), alignment_(alignment), span_of_(draft.views.size()) {
        std::vector<std::array<std::size_t, 4>> ranges;
        for (std::size_t i = 0; i < draft.views.size(); ++i) {
            if (const Json& json = list(draft.json, "bufferViews")[i]; draft.views[i].in_source) {
                const std::size_t begin = whole(json, "byteOffset");
                ranges.push_back(
                    {whole(json, "buffer"), begin, begin + whole(json, "byteLength"), i});
            }
        }
        std::sort(ranges.begin(), ranges.end());
        for (const auto& [buffer, begin, end, view] : ranges) {
            if (spans_.empty() || spans_.back().buffer != buffer || spans_.back().end <= begin) {
                spans_.push_back({buffer, begin, end});
            } else {
                spans_.back().begin -= spans_.back().begin % alignment;
                spans_.back().end = std::max(spans_.back().end, end);
            }
            span_of_[view] = spans_.size() - 1;
        }
    }

    /// Each gives the offset that the bytes get.
    std::size_t append(const Rope& pieces) {
        pad(bytes, size, alignment_);
        bytes.insert(bytes.end(), pieces.begin(), pieces.end());
        return std::exchange(size, size + byte_count(pieces));
    }
    std::size_t carry(std::size_t view, std::size_t source_offset) {
        Span& span = spans_[span_of_[view]];
        if (!span.placed_at) {
            const Bytes source = draft_.file.buffers[span.buffer].data.value_or(Bytes());
            span.placed_at = append({source.slice(span.begin, span.end - span.begin)});
        }
        return *span.placed_at + source_offset - span.begin;
    }

    Rope bytes;
    std::size_t size = 0;

private:
    const Draft& draft_;
    std::size_t alignment_;
    std::vector<Span> spans_;
    std::vector<std::size_t> span_of_;
};

void refuse_other_buffer_uses(const Draft& draft) {
    if (knows_all_uses(draft.json)) {
        return;
    }
    std::size_t known = 0;
    for (const DraftView& view : draft.views) {
        known += view.compressed ? 2 : 1;
    }
    std::size_t uses = 0;
    for_each_member(draft.json, "buffer",
                    [&](const Json& use) { uses += use.is_number_unsigned() ? 1 : 0; });
    if (uses > known) {
        fail(Error::Kind::refused,
             "an extension (one of {}) points straight into a buffer, whose bytes would move; "
             "bake before adding that extension",
             print_json(member(draft.json, "extensionsUsed")));
    }
}

/// The first buffer with data, or without, less what says where its data is.
Json buffer_like(const File& file, bool with_data, std::size_t length) {
    Json json = Json::object();
    for (std::size_t i = file.buffers.size(); i-- > 0;) {
        if (file.buffers[i].data.has_value() == with_data) {
            json = list(file.json, "buffers")[i];
        }
    }
    json["byteLength"] = length;
    if (with_data) {
        for (const char* name : meshopt_extensions) {
            erase_extension(json, name);
        }
    } else {
        json.erase("uri");
    }
    return json;
}

bool needs_quantization(const Json& root, const Json& attributes, bool target) {
    const Json::array_t& accessors = list(root, "accessors");
    for (const auto& item : attributes.items()) {
        const std::string& name = item.key();
        const Shape shape = shape_of(accessors[as_index(item.value(), name, accessors.size())]);
        const bool core_uv = shape.normalized && is_index_type(shape.component) && !target;
        if (shape.component != Component::f32 &&
            (name == "POSITION" || name == "NORMAL" || name == "TANGENT" ||
             (name.starts_with("TEXCOORD_") && !core_uv))) {
            return true;
        }
    }
    return false;
}

std::set<std::string> storage_extensions_in_use(const Draft& draft) {
    std::set<std::string> used;
    for (const DraftView& view : draft.views) {
        if (view.compressed) {
            used.insert(view.compressed->extension);
        }
    }
    for (const Json& mesh : list(draft.json, "meshes")) {
        for (const Json& primitive : list(mesh, "primitives")) {
            if (!extension(primitive, draco_extension).is_null()) {
                used.insert(draco_extension);
            }
            bool quantized = needs_quantization(draft.json, member(primitive, "attributes"), false);
            for (const Json& target : list(primitive, "targets")) {
                quantized = quantized || needs_quantization(draft.json, target, true);
            }
            if (quantized) {
                used.insert(quantization_extension);
            }
        }
    }
    return used;
}

} // namespace

Rope build_buffer(Draft& draft) {
    refuse_other_buffer_uses(draft);
    // That extension's tables may hold doubles.
    const bool wide = lists(draft.json, "extensionsUsed", "EXT_structural_metadata");
    const std::size_t alignment = wide ? 8 : 4;
    BufferBuilder builder(draft, alignment);
    std::size_t fallback_size = 0;
    std::string compression;
    for (std::size_t i = 0; i < draft.views.size(); ++i) {
        const DraftView& view = draft.views[i];
        Json& json = draft.json["bufferViews"][i];
        json["buffer"] = view.stored ? 0U : 1U;
        if (view.stored) {
            set_offset(json, view.in_source ? builder.carry(i, whole(json, "byteOffset"))
                                            : builder.append(*view.stored));
        } else {
            set_offset(json, fallback_size);
            fallback_size += round_up(whole(json, "byteLength"), alignment);
        }
        if (view.compressed) {
            compression = view.compressed->extension;
            Json& terms = json["extensions"][compression];
            terms["buffer"] = 0U;
            set_offset(terms, builder.append({view.compressed->data}));
            terms["byteLength"] = view.compressed->data.size();
        }
    }
    limits::check(builder.size, limits::file_bytes, "bytes of output");
    if (builder.size == 0) {
        draft.json.erase("buffers");
        return {};
    }
    draft.json["buffers"] = Json::array({buffer_like(draft.file, true, builder.size)});
    if (fallback_size > 0) {
        draft.json["buffers"].push_back(buffer_like(draft.file, false, fallback_size));
        if (!lists(draft.json, "extensionsRequired", compression)) {
            draft.json["extensionsRequired"].push_back(compression);
        }
    }
    return std::move(builder.bytes);
}

Rope to_glb(Json& json, const Rope& buffer, const Rope& other_chunks) {
    if (!buffer.empty()) {
        json["buffers"][0].erase("uri");
    }
    return join_glb(print_json(json), buffer, other_chunks);
}

void update_extension_lists(Draft& draft) {
    if (list(draft.json, "extensionsUsed").empty()) {
        return;
    }
    const std::set<std::string> used = storage_extensions_in_use(draft);
    for (const char* name :
         {draco_extension, meshopt_extensions[0], meshopt_extensions[1], quantization_extension}) {
        if (!used.contains(name)) {
            drop_extension(draft.json, name);
        }
    }
}

} // namespace leafwrap::gltf
