#include "leafwrap/geometry/bounds.hpp"

#include "leafwrap/core/parallel.hpp"

namespace leafwrap {

Box bounds_of(std::span<const Vec3> points) {
    const auto bound_run = [&](std::size_t begin, std::size_t end) {
        Box box;
        for (std::size_t point = begin; point < end; ++point) {
            box.extend(points[point]);
        }
        return box;
    };
    Box bounds;
    for (const Box& box : parallel_runs(points.size(), 4 * light_grain, bound_run)) {
        bounds.extend(box);
    }
    return bounds;
}

} // namespace leafwrap
