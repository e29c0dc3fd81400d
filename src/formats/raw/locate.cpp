#include "locate.hpp"

#include "leafwrap/core/limits.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace leafwrap::raw {
namespace {

/// Far more than any engine has.
constexpr std::uint64_t highest_lod = 255;
/// LODs may share indices, but a small file must not stand for a huge scene.
constexpr std::uint64_t most_uses_of_an_index = 64;

/// `count` items of `bytes` each.
struct Region {
    std::string name;
    std::uint64_t offset = 0;
    std::uint64_t count = 1;
    std::uint64_t bytes = 0;
    std::uint64_t stride = bytes;

    std::uint64_t end() const {
        return count == 0 ? offset : offset + (count - 1) * stride + bytes;
    }
};

/// Regions can only be woven together if their strides are alike.
bool overlap(const Region& a, const Region& b) {
    if (std::max(a.offset, b.offset) >= std::min(a.end(), b.end())) {
        return false;
    }
    const std::uint64_t gap = (b.offset % a.stride + a.stride - a.offset % a.stride) % a.stride;
    return a.stride != b.stride || gap < a.bytes || gap + b.bytes > a.stride;
}

class Locator {
public:
    Locator(const Bytes& bytes, const RawLayout& layout) : bytes_(bytes), layout_(layout) {}

    Places locate() {
        check_identity();
        const std::uint64_t count = value(layout_.vertex_count, "the vertex count");
        Places places{.byte_order = layout_.byte_order,
                      .vertex_count = count,
                      .position = stream(layout_.position, "positions", count, false),
                      .normal = stream(layout_.normal, "normals", count, true)};
        if (layout_.tangent) {
            places.tangent = stream(*layout_.tangent, "tangents", count, true);
        }
        if (layout_.binormal) {
            places.binormal = stream(*layout_.binormal, "binormals", count, true);
        }
        std::uint64_t index_count = count;
        if (layout_.indices) {
            index_count = value(layout_.indices->count, "the index count");
            places.index_offset = value(layout_.indices->offset, "the offset of the indices");
            places.index_bytes = layout_.indices->bytes;
            claim({"indices", places.index_offset, index_count, places.index_bytes}, false);
        }
        for (const Range& range : layout_.ranges) {
            add_spans(range, index_count, places.spans);
        }
        return places;
    }

private:
    void check_identity() {
        if (!as_text(bytes_).starts_with(layout_.magic)) {
            mismatch("it does not start with the magic bytes");
        }
        claim({"magic bytes", 0, 1, layout_.magic.size()}, false);
        for (const auto& [name, field] : layout_.fields) {
            if (!field.accepted.empty()) {
                field_value(name);
            }
        }
        if (layout_.file_size) {
            if (const auto size = value(*layout_.file_size, "file_size"); size != bytes_.size()) {
                mismatch("it has {} bytes, not {}", bytes_.size(), size);
            }
        }
    }

    void claim(const Region& region, bool written) {
        if (region.stride < region.bytes) {
            mismatch("{} take {} bytes, but their stride is {}", region.name, region.bytes,
                     region.stride);
        }
        const bool countable =
            region.count <= 1 || region.count - 1 <= bytes_.size() / region.stride;
        if (!countable || region.end() > bytes_.size()) {
            mismatch("its {} would run past the end, at {} bytes", region.name, bytes_.size());
        }
        for (const Region& other : written ? claimed_ : written_) {
            if (overlap(region, other)) {
                mismatch("its {} would overlap its {}", region.name, other.name);
            }
        }
        // Ranges come last and only read, so nothing will be checked against their fields.
        if (!in_ranges_) {
            claimed_.push_back(region);
        }
        if (written) {
            written_.push_back(region);
        }
    }

    std::uint64_t field_value(const std::string& name) {
        if (name == repetition_name) {
            return repetition_;
        }
        if (const auto known = values_.find(name); known != values_.end()) {
            return known->second;
        }
        const Field& field = layout_.fields.at(name);
        const std::string title = fmt::format("field '{}'", name);
        const std::uint64_t offset = value(field.offset, "the offset of " + title);
        claim({title, offset, 1, field.bytes}, false);
        const std::uint64_t found = load_unsigned(&bytes_[offset], field.bytes, layout_.byte_order);
        if (!field.accepted.empty() && std::find(field.accepted.begin(), field.accepted.end(),
                                                 found) == field.accepted.end()) {
            mismatch("its {} is {}, not {}", name, found, fmt::join(field.accepted, " or "));
        }
        return values_[name] = found;
    }

    std::uint64_t value(const Formula& formula, std::string_view what) {
        const std::optional<std::uint64_t> result =
            evaluate(formula, [this](const std::string& name) { return field_value(name); });
        if (!result) {
            mismatch("{} comes out negative or far too large", what);
        }
        return *result;
    }

    Stream stream(const Attribute& attribute, const std::string& name, std::uint64_t count,
                  bool written) {
        const Stream found{value(layout_.vertex_offset, "the offset of the vertices") +
                               value(attribute.offset, "the offset of the " + name),
                           value(attribute.stride, "the stride"),
                           Codec(attribute.type, layout_.byte_order), attribute.has_sign};
        claim({name, found.offset, count, found.codec.bytes(found.has_sign ? 4 : 3), found.stride},
              written);
        return found;
    }

    void start_repetition(std::uint64_t repetition) {
        in_ranges_ = true;
        repetition_ = repetition;
        values_.clear();
    }

    void add_spans(const Range& range, std::uint64_t index_count, std::vector<Span>& spans) {
        start_repetition(0);
        const std::uint64_t repeat = value(range.repeat, "a range's repeat");
        limits::check(repetitions_ += repeat, limits::parts, "ranges");
        for (std::uint64_t i = 0; i < repeat; ++i) {
            start_repetition(i);
            Span span{.name = range.name,
                      .first = value(range.first, "a range's first index"),
                      .base_vertex = value(range.base_vertex, "a range's base vertex")};
            span.count = range.count ? value(*range.count, "a range's count")
                                     : index_count - std::min(span.first, index_count);
            if (span.first + span.count > index_count || span.count % 3 != 0) {
                mismatch("range '{}' ({} indices from {} on) is not whole triangles within {}",
                         range.name, span.count, span.first, index_count);
            }
            if (range.lod) {
                const std::uint64_t level = value(*range.lod, "a range's LOD");
                if (level > highest_lod) {
                    mismatch("range '{}' is at LOD {}", range.name, level);
                }
                span.lod = static_cast<int>(level);
            }
            limits::check(triangles_ += span.count / 3, limits::triangles, "triangles");
            if (3 * triangles_ > most_uses_of_an_index * index_count) {
                mismatch("its ranges cover the indices more than {} times", most_uses_of_an_index);
            }
            if (span.count > 0) {
                spans.push_back(std::move(span));
            }
        }
    }

    const Bytes& bytes_;
    const RawLayout& layout_;
    std::vector<Region> claimed_;
    std::vector<Region> written_;
    /// Fields that have been read in this repetition.
    std::map<std::string, std::uint64_t> values_;
    bool in_ranges_ = false;
    std::uint64_t repetition_ = 0;
    std::uint64_t repetitions_ = 0;
    std::uint64_t triangles_ = 0;
};

} // namespace

Places locate(const Bytes& bytes, const RawLayout& layout) {
    return Locator(bytes, layout).locate();
}

} // namespace leafwrap::raw
