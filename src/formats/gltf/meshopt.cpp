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
    fail(Error::Kind::input,
         "{} data is damaged, or newer than this build's meshoptimizer; export the glTF again "
         "without compression",
         stream.extension);
}

} // namespace

void check_meshopt(const MeshoptStream& stream) {
    if (!fits_mode(stream) || !fits_filter(stream) || stream.count == 0 ||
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
    }
    Buffer<char> plain(stream.count * stream.stride);
    const Array<unsigned char> data = stream.data.as<unsigned char>();
    if (stream.filter == "COLOR" ||
        decode(plain.data(), stream.count, stream.stride, data.data(), data.size()) != 0) {
        cannot_decode(stream);
    }
    if (stream.filter == "OCTAHEDRAL") {
        meshopt_decodeFilterOct(plain.data(), stream.count, stream.stride);
    } else if (stream.filter == "QUATERNION") {
        meshopt_decodeFilterQuat(plain.data(), stream.count, stream.stride);
    } else if (stream.filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(plain.data(), stream.count, stream.stride);
    }
    return plain;
}

MeshoptStream encode_meshopt(const Bytes& plain, std::size_t stride, const MeshoptStream& old) {
    // The extension fixes the codecs' versions, and the library keeps them in globals.
    static std::once_flag versions;
    std::call_once(versions, [] {
        meshopt_encodeVertexVersion(0);
        meshopt_encodeIndexVersion(1);
    });
    MeshoptStream stream{.extension = old.extension,
                         .mode = old.mode == "ATTRIBUTES" ? "ATTRIBUTES" : "INDICES",
                         .count = plain.size() / stride,
                         .stride = stride};
    Buffer<unsigned char> data;
    if (stream.mode == "ATTRIBUTES") {
        data.resize(meshopt_encodeVertexBufferBound(stream.count, stride));
        data.resize(meshopt_encodeVertexBuffer(data.data(), data.size(), plain.data(), stream.count,
                                               stride));
    } else {
        const Shape shape{.component = stride == 2 ? Component::u16 : Component::u32};
        const Array<std::uint32_t> indices = to_indices({shape, stream.count, stride, plain});
        data.resize(meshopt_encodeIndexSequenceBound(stream.count,
                                                     std::numeric_limits<std::uint32_t>::max()));
        data.resize(
            meshopt_encodeIndexSequence(data.data(), data.size(), indices.data(), stream.count));
    }
    stream.data = Array<unsigned char>(std::move(data)).as<char>();
    return stream;
}

} // namespace leafwrap::gltf
