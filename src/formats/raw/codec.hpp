#pragma once

#include "leafwrap/core/math.hpp"

#include <bit>

namespace leafwrap::raw {

/// How a vector's components are stored. Unsigned ones map 0..1 to -1..1.
struct VectorType {
    enum class Kind : std::uint8_t { floating, snorm, unorm };

    Kind kind = Kind::floating;
    /// Of x, y and z. With 10, they share a 32-bit word from its low end, and w has the top two.
    unsigned bits = 32;
};

std::uint64_t load_unsigned(const char* at, std::size_t bytes, std::endian order);

/// Reads and writes one component of a vector, and touches no other bit.
class Codec {
public:
    Codec(VectorType type, std::endian order) : type_(type), order_(order) {}

    std::size_t bytes(int components) const;
    float load(const char* vector, int component) const;
    void store(char* vector, int component, float value) const;

    Vec3 load(const char* vector) const {
        return {load(vector, 0), load(vector, 1), load(vector, 2)};
    }
    void store(char* vector, const Vec3& value) const {
        for (int component = 0; component < 3; ++component) {
            store(vector, component, value[component]);
        }
    }

private:
    struct Field {
        std::size_t offset;
        std::size_t bytes;
        unsigned shift;
        /// All ones, as wide as the component.
        std::uint64_t mask;
    };
    Field field(int component) const;

    VectorType type_;
    std::endian order_;
};

} // namespace leafwrap::raw
