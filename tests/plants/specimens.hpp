#pragma once

#include "sculpt.hpp"

namespace leafwrap::test {

/// A kind of model, with no telling name.
struct Specimen {
    std::string kind;
    /// Its foliage, which is empty if it has none, and all else.
    Mesh foliage;
    std::vector<Mesh> others;
    /// Its cards, foliage or not, are alpha-tested. They are the first of `others` if not.
    bool cut_out = false;

    /// The foliage is part 0, if there is any.
    Scene scene() const;
};

const std::vector<Specimen>& plant_specimens();
/// What has cards, sheets or limbs, but no foliage.
const std::vector<Specimen>& other_specimens();

const Specimen& specimen(std::string_view kind);

} // namespace leafwrap::test
