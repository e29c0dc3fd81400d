#pragma once

#include "leafwrap/geometry/spiral.hpp"

#include <random>

namespace leafwrap::samples {

/// Seeded numbers. The standard fixes the engine's output but not the distributions', so none is
/// used. Draw once in a statement: compilers evaluate operands in different orders.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    float between(float low, float high) {
        return std::lerp(low, high, static_cast<float>(engine_() >> 8) / (1 << 24));
    }

    Vec3 direction() {
        const float height = between(-1, 1);
        return on_sphere(height, between(0, 2 * pi));
    }

private:
    std::mt19937 engine_;
};

} // namespace leafwrap::samples
