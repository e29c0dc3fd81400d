#pragma once

#include "verdicts.hpp"

namespace leafwrap::plants {

/// The foliage of one part. Instances that are judged alike share it.
struct Leafage {
    /// As PartSurvey::leaves.
    Array<Leaf> leaves;
    /// Of its model.
    Array<std::uint32_t> pieces;
    Tally tally;
};

/// For each item. Null if it has no foliage.
using Leafages = std::vector<std::shared_ptr<const Leafage>>;
Leafages gather_leafages(const Inventory& inventory, const std::vector<Verdict>& verdicts);

/// Pieces that lie together, apart from the others of their part. In object space.
struct Heap {
    Box box;
    Array<std::uint32_t> pieces;
};

/// Parts pieces wherever a gap runs between them that is about as wide as they are. The pieces of
/// different heaps share no vertex.
std::vector<Heap> find_heaps(const Dissection& cut, const Array<std::uint32_t>& pieces,
                             const Box& bounds, float gap);

} // namespace leafwrap::plants
