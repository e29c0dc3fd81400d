#pragma once

#include "leafwrap/core/array.hpp"

#include <optional>

namespace leafwrap::gltf {

/// The parts of a file. A .gltf is all JSON.
struct Container {
    bool binary = false;
    Bytes json;
    std::optional<Bytes> bin;
    /// Chunks that extensions define, with their headers.
    Rope other_chunks;
};

Container open_container(const Bytes& bytes);
Rope join_glb(std::string json, const Rope& bin, const Rope& other_chunks);

/// Appends zeros to a rope of `size` bytes until that is a multiple of `alignment` <= 256.
void pad(Rope& rope, std::size_t& size, std::size_t alignment);

constexpr std::size_t round_up(std::size_t size, std::size_t step) {
    return (size + step - 1) / step * step;
}

} // namespace leafwrap::gltf
