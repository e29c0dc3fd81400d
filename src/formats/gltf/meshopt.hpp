#pragma once

#include "leafwrap/core/array.hpp"

#include <array>
#include <string>

namespace leafwrap::gltf {

constexpr std::array<const char*, 2> meshopt_extensions = {"EXT_meshopt_compression",
                                                           "KHR_meshopt_compression"};

/// A compressed buffer view, in the extension's own terms.
struct MeshoptStream {
    std::string extension;
    std::string mode;
    std::string filter;
    std::size_t count = 0;
    std::size_t stride = 0;
    Bytes data;
};

/// Throws an input Error unless the decoder can take these terms.
void check_meshopt(const MeshoptStream& stream);
Bytes decode_meshopt(const MeshoptStream& stream);

/// Compresses indices or other elements of `stride` bytes. Nothing is lost, so there is no filter.
MeshoptStream encode_meshopt(const std::string& extension, const Bytes& plain, std::size_t stride,
                             bool indices);

} // namespace leafwrap::gltf
