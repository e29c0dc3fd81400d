#pragma once

#include "arrangement.hpp"

namespace leafwrap::plants {

struct Likeness {
    enum class Kind : std::uint8_t { foliage, doubtful, other };

    Kind kind = Kind::other;
    /// For people: what speaks for it, or else what speaks against.
    std::string reason;
};

/// Whether a pool of cards is foliage. Shape decides, and the names of its first member set how
/// much it must show.
Likeness weigh(const Pool& pool, const Surroundings& surroundings);

} // namespace leafwrap::plants
