#pragma once

#include <cstddef>
#include <vector>

namespace leafwrap::plants {

/// Spreads `count` indices below `size` evenly, in step with no pattern in the data.
inline std::size_t spread_index(std::size_t which, std::size_t count, std::size_t size) {
    const std::size_t first = which * size / count;
    const std::size_t run = (which + 1) * size / count - first;
    return first + (run > 1 ? (which * 0x9E3779B9ULL >> 12) % run : 0);
}

/// Calls `visit(owner, piece)` for `count` pieces, spread over the `total` that some owners hold.
template <class Owner, class PiecesOf, class Visit>
void visit_spread(const std::vector<Owner>& owners, const PiecesOf& pieces_of, std::size_t count,
                  std::size_t total, const Visit& visit) {
    auto owner = owners.begin();
    std::size_t passed = 0;
    for (std::size_t which = 0; which < count; ++which) {
        const std::size_t index = spread_index(which, count, total);
        for (; index >= passed + pieces_of(*owner).size(); ++owner) {
            passed += pieces_of(*owner).size();
        }
        visit(*owner, pieces_of(*owner)[index - passed]);
    }
}

} // namespace leafwrap::plants
