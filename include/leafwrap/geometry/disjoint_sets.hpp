#pragma once

#include "leafwrap/core/array.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>

namespace leafwrap {

/// Which set each item is in. Sets are numbered in the order of their first items.
struct Partition {
    Buffer<std::uint32_t> sets;
    std::uint32_t count = 0;
};

/// Union-find in which a set's lowest item stands for it.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }
    /// Starts with each item joined to its parent, which is itself or an earlier item.
    explicit DisjointSets(Buffer<std::uint32_t> parents) : parents_(std::move(parents)) {}

    std::uint32_t find(std::uint32_t item) {
        while (parents_[item] != item) {
            item = parents_[item] = parents_[parents_[item]];
        }
        return item;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t first = find(a);
        const std::uint32_t second = find(b);
        parents_[std::max(first, second)] = std::min(first, second);
    }

    Partition finish() && {
        std::uint32_t count = 0;
        for (std::uint32_t item = 0; item < parents_.size(); ++item) {
            parents_[item] = parents_[item] == item ? count++ : parents_[parents_[item]];
        }
        return {std::move(parents_), count};
    }

private:
    Buffer<std::uint32_t> parents_;
};

} // namespace leafwrap
