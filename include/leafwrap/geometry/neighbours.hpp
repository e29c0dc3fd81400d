#pragma once

#include "leafwrap/core/math.hpp"

#include <span>
#include <vector>

namespace leafwrap {

/// For each vertex, the vertices that share an edge with it, each once.
class Neighbours {
public:
    Neighbours(std::size_t vertex_count, std::span<const Triangle> triangles);

    std::span<const std::uint32_t> of(std::size_t vertex) const {
        return {vertices_.data() + starts_[vertex], vertices_.data() + ends_[vertex]};
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> ends_;
    std::vector<std::uint32_t> vertices_;
};

} // namespace leafwrap
