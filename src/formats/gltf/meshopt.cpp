#include "meshopt.hpp"

#include "rows.hpp"

#include "leafwrap/core/error.hpp"

#include <meshoptimizer.h>

#include <limits>
#include <mutex>

namespace leafwrap::gltf {
namespace {

/// The densest coding spends two bits on sixteen bytes, or on 256 in its second version.
constexpr std::size_t largest_ratio = 1024;

bool fits_mode(const MeshoptStream& stream) {
    if (stream.mode == "ATTRIBUTES") {
        return stream.stride > 0 && stream.stride <= 256 && stream.stride % 4 == 0;
    }
    return (stream.stride == 2 || stream.stride == 4) &&
           (stream.mode == "INDICES" || (stream.mode == "TRIANGLES" && stream.count % 3 == 0));
}

bool fits_filter(const MeshoptStream& stream) {
    if (stream.filter == "OCTAHEDRAL" || stream.filter == "COLOR") {
        return stream.stride == 4 || stream.stride == 8;
    }
    if (stream.filter == "QUATERNION") {
        return stream.stride == 8;
    }
    if (stream.filter == "EXPONENTIAL") {
        return stream.stride % 4 == 0;
    }
    return stream.filter.empty() || stream.filter == "NONE";
}

[[noreturn]] void cannot_decode(const MeshoptStream& stream) {
    fail(Error::Kind::input, "{} data is damaged; export the glTF again", stream.extension);
}

void need_library(int version, std::string_view feature) {
    if (MESHOPTIMIZER_VERSION < version) {
        fail(Error::Kind::input,
             "its meshopt data uses {}, which needs a leafwrap built with meshoptimizer 0.{} or "
             "later; bake before compressing, or compress with EXT_meshopt_compression",
             feature, version / 10);
    }
}

/// Calls `encode(data, size)`, which gives the size that it used.
template <class Encode>
Bytes encoded(std::size_t bound, const Encode& encode) {
    Buffer<unsigned char> data(bound);
    data.resize(encode(data.data(), data.size()));
    return Array<unsigned char>(std::move(data)).as<char>();
}

/// The triangle codec is the denser, but it may rotate a triangle's corners.
void encode_indices(const Bytes& plain, MeshoptStream& stream) {
    constexpr std::size_t any_vertex = std::numeric_limits<std::uint32_t>::max();
    const Shape shape{.component = stream.stride == 2 ? Component::u16 : Component::u32};
    const Array<std::uint32_t> indices = to_indices({shape, stream.count, stream.stride, plain});
    if (stream.count % 3 == 0) {
        stream.mode = "TRIANGLES";
        stream.data = encoded(
            meshopt_encodeIndexBufferBound(stream.count, any_vertex), [&](auto* data, auto size) {
                return meshopt_encodeIndexBuffer(data, size, indices.data(), stream.count);
            });
        if (as_text(decode_meshopt(stream)) == as_text(plain)) {
            return;
        }
    }
    stream.mode = "INDICES";
    stream.data = encoded(
        meshopt_encodeIndexSequenceBound(stream.count, any_vertex), [&](auto* data, auto size) {
            return meshopt_encodeIndexSequence(data, size, indices.data(), stream.count);
        });
}

} // namespace

void check_meshopt(const MeshoptStream& stream) {
    if (!fits_mode(stream) || !fits_filter(stream) ||
        stream.count * stream.stride > largest_ratio * stream.data.size()) {
        cannot_decode(stream);
    }
}

Bytes decode_meshopt(const MeshoptStream& stream) {
    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    Decoder decode = meshopt_decodeVertexBuffer;
    if (stream.mode == "TRIANGLES") {
        decode = meshopt_decodeIndexBuffer;
    } else if (stream.mode == "INDICES") {
        decode = meshopt_decodeIndexSequence;
    } else if (as_text(stream.data).starts_with('\xA1')) {
        need_library(230, "version 1 of the vertex codec");
    }
    Buffer<char> plain(stream.count * stream.stride);
    const Array<unsigned char> data = stream.data.as<unsigned char>();
    if (decode(plain.data(), stream.count, stream.stride, data.data(), data.size()) != 0) {
        cannot_decode(stream);
    }
    if (stream.filter == "OCTAHEDRAL") {
        meshopt_decodeFilterOct(plain.data(), stream.count, stream.stride);
    } else if (stream.filter == "QUATERNION") {
        meshopt_decodeFilterQuat(plain.data(), stream.count, stream.stride);
    } else if (stream.filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(plain.data(), stream.count, stream.stride);
    } else if (stream.filter == "COLOR") {
        need_library(250, "the COLOR filter");
#if MESHOPTIMIZER_VERSION >= 250
        meshopt_decodeFilterColor(plain.data(), stream.count, stream.stride);
#endif
    }
    return plain;
}

MeshoptStream encode_meshopt(const std::string& extension, const Bytes& plain, std::size_t stride,
                             bool indices) {
    // The extension fixes the codecs' versions, and the library keeps them in globals.
    static std::once_flag versions;
    std::call_once(versions, [] {
        meshopt_encodeVertexVersion(0);
        meshopt_encodeIndexVersion(1);
    });
    MeshoptStream stream{.extension = extension, .count = plain.size() / stride, .stride = stride};
    if (indices) {
        encode_indices(plain, stream);
    } else {
        stream.mode = "ATTRIBUTES";
        stream.data = encoded(
            meshopt_encodeVertexBufferBound(stream.count, stride), [&](auto* data, auto size) {
                return meshopt_encodeVertexBuffer(data, size, plain.data(), stream.count, stride);
            });
    }
    return stream;
}

} // namespace leafwrap::gltf
