#include "draft.hpp"

#include "leafwrap/core/parallel.hpp"

#include <algorithm>
#include <cstring>

namespace leafwrap::gltf {
namespace {

constexpr std::size_t vertex_target = 34962;
constexpr std::size_t index_target = 34963;

/// An accessor, or half of a sparse one, that stays in a view.
struct Tenant {
    Json* accessor = nullptr;
    /// "indices" or "values" for a sparse half.
    const char* half = nullptr;
    /// Where it was, or where the one that it replaces was.
    Region region;
    const Content* replacement = nullptr;

    /// The object with its "bufferView" and "byteOffset".
    Json& json() const { return half == nullptr ? *accessor : (*accessor)["sparse"][half]; }
};

struct ViewPlan {
    std::vector<Tenant> tenants;
    /// The bytes that its accessors took when it was read.
    std::size_t taken = 0;
    bool touched = false;
    /// Others know where things lie in it, so it is carried through as it is.
    bool pinned = false;
};

/// Tenants that share rows.
struct Block {
    struct Column {
        Tenant tenant;
        std::size_t offset = 0;
        Content content;
    };
    std::vector<Column> columns;
    std::size_t width = 0;
    std::size_t count = 0;
};

std::vector<Block> find_blocks(const File& file, std::vector<Tenant> tenants, std::size_t stride) {
    std::sort(tenants.begin(), tenants.end(), [](const Tenant& a, const Tenant& b) {
        return std::tie(a.region.offset, a.accessor) < std::tie(b.region.offset, b.accessor);
    });
    std::vector<Block> blocks;
    std::size_t row_end = 0;
    std::size_t column_end = 0;
    for (const Tenant& tenant : tenants) {
        const Content content = tenant.replacement != nullptr
                                    ? *tenant.replacement
                                    : content_of(file.rows(tenant.region));
        const std::size_t start = tenant.region.offset;
        const std::size_t end = start + tenant.region.shape.size();
        if (blocks.empty() || start < column_end || end > row_end) {
            blocks.emplace_back();
            row_end = start + stride;
        }
        column_end = end;
        Block& block = blocks.back();
        block.columns.push_back({tenant, block.width, content});
        block.width += stride == 0 ? content.shape.size() : content.shape.padded_size();
        block.count = std::max(block.count, content.count);
    }
    return blocks;
}

Rope lay_block(const Block& block, std::size_t stride) {
    if (const Content& only = block.columns.front().content; block.columns.size() == 1) {
        const bool ready = only.stride == stride && byte_count(only.pieces) == only.count * stride;
        return ready ? only.pieces : Rope{restride(only.rows(), stride).data};
    }
    Buffer<char> data(block.count * stride);
    std::fill(data.begin(), data.end(), 0);
    for (const Block::Column& column : block.columns) {
        const Rows rows = column.content.rows();
        const std::size_t size = rows.shape.size();
        parallel_each(rows.count, light_grain, [&](std::size_t i) {
            std::memcpy(&data[i * stride + column.offset], rows.row(i), size);
        });
    }
    return {Bytes(std::move(data))};
}

void describe_compression(Json& view, const MeshoptStream& stream) {
    Json& terms = view["extensions"][stream.extension];
    terms["mode"] = stream.mode;
    terms["count"] = stream.count;
    terms["byteStride"] = stream.stride;
    terms.erase("filter");
}

/// Lays the tenants out again in their order, interleaved as they were, with nothing between.
void rebuild(Draft& draft, std::size_t index, const std::vector<Tenant>& tenants) {
    const View& source = draft.file.views[index];
    const std::vector<Block> blocks = find_blocks(draft.file, tenants, source.stride);
    std::size_t stride = 0;
    for (const Block& block : blocks) {
        stride = source.stride == 0 ? 0 : std::max(stride, block.width);
    }
    Rope bytes;
    std::size_t size = 0;
    for (const Block& block : blocks) {
        const Shape& shape = block.columns.front().content.shape;
        pad(bytes, size, shape.width == 1 ? size_of(shape.component) : 4);
        for (const Block::Column& column : block.columns) {
            column.tenant.json()["bufferView"] = index;
            set_offset(column.tenant.json(), size + column.offset);
        }
        for (Bytes& piece : lay_block(block, stride == 0 ? block.width : stride)) {
            size += piece.size();
            bytes.push_back(std::move(piece));
        }
    }
    Json& json = draft.json["bufferViews"][index];
    DraftView& view = draft.views[index];
    if (source.compressed) {
        const bool by_row = stride != 0 && source.compressed->mode == "ATTRIBUTES";
        const std::size_t unit = by_row ? stride : source.compressed->stride;
        pad(bytes, size, unit);
        view.compressed = encode_meshopt(source.compressed->extension, flatten(bytes), unit,
                                         source.compressed->mode != "ATTRIBUTES");
        describe_compression(json, *view.compressed);
    }
    json["byteLength"] = size;
    if (stride != 0) {
        json["byteStride"] = stride;
    }
    view.stored = view.stored ? std::optional(std::move(bytes)) : std::nullopt;
    view.in_source = false;
}

/// The meshopt extension that no reader of the file can do without, or null.
const char* required_compression(const File& file) {
    for (const char* name : meshopt_extensions) {
        if (lists(file.json, "extensionsRequired", name)) {
            return name;
        }
    }
    return nullptr;
}

/// A file that came compressed stays so.
void compress_new_view(Draft& draft, std::size_t index, const Content& content) {
    const char* extension = required_compression(draft.file);
    const bool indices = content.role == Content::Role::indices;
    if (extension == nullptr || content.stride % (indices ? 2 : 4) != 0) {
        return;
    }
    DraftView& view = draft.views[index];
    view.stored.reset();
    view.compressed = encode_meshopt(extension, flatten(content.pieces), content.stride, indices);
    describe_compression(draft.json["bufferViews"][index], *view.compressed);
}

void give_own_view(Draft& draft, std::size_t accessor, const Content& content,
                   std::optional<std::size_t> old_view) {
    Json fields = Json::object();
    if (content.stride != content.shape.size()) {
        fields["byteStride"] = content.stride;
    }
    fields["target"] = content.role == Content::Role::indices ? index_target : vertex_target;
    const std::size_t view = draft.add_view(content.pieces, std::move(fields), old_view);
    compress_new_view(draft, view, content);
    Json& json = draft.json["accessors"][accessor];
    json["bufferView"] = view;
    set_offset(json, 0);
}

/// Stores only the elements that are not zero, and at least one.
void store_sparsely(Draft& draft, std::size_t accessor, const Content& content,
                    const Accessor::Sparse& old) {
    const Rows rows = content.rows();
    const std::size_t size = rows.shape.size();
    Buffer<std::uint32_t> found;
    for (std::uint32_t i = 0; i < rows.count; ++i) {
        if (std::any_of(rows.row(i), rows.row(i) + size, [](char byte) { return byte != 0; })) {
            found.push_back(i);
        }
    }
    const Array<std::uint32_t> places = found.empty() ? Buffer<std::uint32_t>{0} : std::move(found);
    const Component type = fit_index(Component::u8, places[places.size() - 1]);
    const auto move = [&](Json& half, const Bytes& bytes, std::size_t old_view) {
        half["bufferView"] = draft.add_view({bytes}, Json::object(), old_view);
        set_offset(half, 0);
    };
    Json& sparse = draft.json["accessors"][accessor]["sparse"];
    sparse["count"] = places.size();
    sparse["indices"]["componentType"] = static_cast<std::size_t>(type);
    move(sparse["indices"], from_indices(places, type), old.indices.view);
    move(sparse["values"], restride(gather(rows, places), size).data, old.values.view);
}

bool fits_view(const View& view, const Region& old, const Content& content) {
    if (view.compressed) {
        return false;
    }
    if (view.stride == 0) {
        return content.stride == content.shape.size();
    }
    return content.role != Content::Role::indices && content.stride == old.shape.padded_size();
}

std::vector<ViewPlan> survey_views(Draft& draft) {
    const File& file = draft.file;
    std::vector<ViewPlan> plans(file.views.size());
    for (auto item = draft.json.begin(); item != draft.json.end(); ++item) {
        if (item.key() != "accessors" && item.key() != "extras" && item->is_structured()) {
            for_each_view_use(*item, plans.size(),
                              [&](Json& use) { plans[as_whole(use, "bufferView")].pinned = true; });
        }
    }
    const auto count = [&](const Region& region, bool sparse) {
        ViewPlan& plan = plans[region.view];
        const View& view = file.views[region.view];
        plan.taken += region.count * region.shape.size();
        // Accessors that overlap would each get a copy.
        plan.pinned |= plan.taken > view.length || (sparse && view.stride != 0);
    };
    for (const Accessor& accessor : file.accessors) {
        if (accessor.dense) {
            count(*accessor.dense, false);
        }
        if (accessor.sparse) {
            count(accessor.sparse->indices, true);
            count(accessor.sparse->values, true);
        }
    }
    return plans;
}

/// Lists an accessor of the file with its views, or notes that it has left them.
void place_original(Draft& draft, std::size_t index, bool live, std::vector<ViewPlan>& plans) {
    const Accessor& accessor = draft.file.accessors[index];
    Json& json = draft.json["accessors"][index];
    const auto stay = [&](const char* half, const Region& region) {
        if (live) {
            plans[region.view].tenants.push_back({&json, half, region});
        } else {
            plans[region.view].touched = true;
        }
    };
    if (accessor.dense) {
        // An edited mesh is laid out alike whatever changed in it, so that a second bake can give
        // the bytes that a first would have.
        const Region& region = *accessor.dense;
        const bool carried = live && draft.accessors[index].carried;
        plans[region.view].touched |= carried;
        if (carried && draft.file.views[region.view].compressed) {
            const bool indices = draft.file.views[region.view].stride == 0 &&
                                 region.shape.width == 1 && is_index_type(region.shape.component);
            Content content =
                content_of(restride(draft.file.rows(region),
                                    indices ? region.shape.size() : region.shape.padded_size()));
            content.role = indices ? Content::Role::indices : Content::Role::attribute;
            give_own_view(draft, index, content, region.view);
        } else {
            stay(nullptr, region);
        }
    }
    if (accessor.sparse) {
        stay("indices", accessor.sparse->indices);
        stay("values", accessor.sparse->values);
    }
}

void place_new(Draft& draft, std::size_t index, bool inherits, std::vector<ViewPlan>& plans) {
    const DraftAccessor& entry = draft.accessors[index];
    if (!entry.content || entry.content->pieces.empty()) {
        return;
    }
    const Content& content = *entry.content;
    const Accessor old =
        entry.fate.replaces ? draft.file.accessors[*entry.fate.replaces] : Accessor();
    Json& json = draft.json["accessors"][index];
    if (content.role == Content::Role::deltas && old.sparse && !json.contains("bufferView")) {
        store_sparsely(draft, index, content, *old.sparse);
        return;
    }
    json.erase("sparse");
    if (!inherits || !old.dense) {
        give_own_view(draft, index, content, std::nullopt);
    } else if (plans[old.dense->view].pinned ||
               !fits_view(draft.file.views[old.dense->view], *old.dense, content)) {
        give_own_view(draft, index, content, old.dense->view);
    } else {
        plans[old.dense->view].tenants.push_back({&json, nullptr, *old.dense, &content});
    }
}

} // namespace

void repack_views(Draft& draft, const std::vector<std::optional<std::size_t>>& successor) {
    std::vector<ViewPlan> plans = survey_views(draft);
    // Tenants point into the document, so no key may be added to its root from here on.
    if (!draft.json.contains("bufferViews") &&
        draft.accessors.size() > draft.file.accessors.size()) {
        draft.json["bufferViews"] = Json::array();
    }
    for (std::size_t i = 0; i < draft.accessors.size(); ++i) {
        if (i < draft.file.accessors.size()) {
            place_original(draft, i, successor[i] == i, plans);
        } else if (successor[i]) {
            const std::optional<std::size_t> old = draft.accessors[i].fate.replaces;
            place_new(draft, i, old && successor[*old] == i, plans);
        }
    }
    for (std::size_t i = 0; i < plans.size(); ++i) {
        if (plans[i].touched && !plans[i].pinned && !plans[i].tenants.empty()) {
            rebuild(draft, i, plans[i].tenants);
        }
    }
}

} // namespace leafwrap::gltf
