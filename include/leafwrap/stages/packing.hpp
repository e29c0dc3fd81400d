#pragma once

#include "leafwrap/core/array.hpp"
#include "leafwrap/core/math.hpp"

namespace leafwrap {

struct PackingOptions {
    enum class Space : std::uint8_t { tangent, object };
    enum class Range : std::uint8_t { unit, signed_unit };

    Space space = Space::tangent;
    Range range = Range::unit;

    bool operator==(const PackingOptions&) const = default;
};

struct PackingInput {
    /// Unit, in object space.
    Array<Vec3> directions;
    /// The frame as it will be written. Read only for tangent space.
    Array<Vec3> normals;
    Array<Vec4> tangents;
    /// Store 1 - y, since importers will flip it back.
    bool flip_v = false;
};

/// Each direction's octahedral pair, as it is to be stored. Always finite.
Buffer<Vec2> pack_directions(const PackingInput& input, const PackingOptions& options);

} // namespace leafwrap
