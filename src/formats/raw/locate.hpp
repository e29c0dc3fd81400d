#pragma once

#include "layout.hpp"
#include "leafwrap/core/error.hpp"

namespace leafwrap::raw {

/// Where one attribute of every vertex lies.
struct Stream {
    std::size_t offset;
    std::size_t stride;
    Codec codec;
    bool has_sign;

    std::size_t at(std::size_t vertex) const { return offset + vertex * stride; }
};

/// Whole triangles of the index list.
struct Span {
    std::string name;
    std::optional<int> lod;
    std::uint64_t first = 0;
    std::uint64_t count = 0;
    std::uint64_t base_vertex = 0;
};

/// A layout with its formulas worked out for one file. All of it lies within the file, and no
/// byte that a bake writes serves anything else.
struct Places {
    std::endian byte_order;
    std::size_t vertex_count;
    Stream position;
    Stream normal;
    std::optional<Stream> tangent;
    std::optional<Stream> binormal;
    std::size_t index_offset = 0;
    /// 0 if there is no index list.
    std::size_t index_bytes = 0;
    std::vector<Span> spans;
};

/// Throws an input or limit Error.
Places locate(const Bytes& bytes, const RawLayout& layout);

template <class... Args>
[[noreturn]] void mismatch(fmt::format_string<Args...> cause, Args&&... args) {
    fail(Error::Kind::input,
         "does not match its layout: {}; correct the layout, or export the file again",
         fmt::format(cause, std::forward<Args>(args)...));
}

} // namespace leafwrap::raw
