#pragma once

#include "inventory.hpp"

#include <map>

namespace leafwrap::plants {

/// How much of a patch to take.
enum class Reach : std::uint8_t {
    cards,  ///< What may be leaves on its shape alone.
    crown,  ///< Those, and the bodies among them.
    solids, ///< All but tubes, and but a trunk or pot under the rest.
    limbs,  ///< All but a trunk or pot under the rest.
    whole,
};

/// Some of a patch's pieces.
struct Pick {
    Shapes shapes;
    /// Ascending.
    Array<std::uint32_t> pieces;
    Tally tally;
    /// The largest pieces of the patch that are not picked.
    std::vector<std::uint32_t> others;

    /// How many leaves it may be said to hold.
    double leaves() const { return tally.area > 0 ? tally.peers() : tally.triangles / 2.0; }
};

/// Makes each pick once for all the instances of a model.
class Picker {
public:
    const Pick& pick(const Patch& patch, Reach reach);

private:
    std::map<std::tuple<const Model*, std::uint32_t, Reach, bool, int>, Pick> picks_;
};

} // namespace leafwrap::plants
