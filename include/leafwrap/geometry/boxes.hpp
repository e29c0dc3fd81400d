#pragma once

#include "leafwrap/core/math.hpp"
#include "leafwrap/geometry/disjoint_sets.hpp"

#include <functional>
#include <span>
#include <vector>

namespace leafwrap {

/// `box`, larger by `margin` on each side.
inline Box3d padded(const Box3d& box, const Vec3d& margin) {
    return {box.min() - margin, box.max() + margin};
}
inline Box3d padded(const Box3d& box, double margin) {
    return padded(box, Vec3d::Constant(margin));
}

/// The bounds of a box that is not empty, after a transform.
inline Box3d placed_box(const Transform& transform, const Box& box) {
    const Box3d wide = box.cast<double>();
    const Vec3d centre = transform * wide.center();
    return padded(Box3d(centre), transform.linear().cwiseAbs() * wide.sizes() / 2);
}

/// The longer of a box's two level sides.
inline double width_of(const Box3d& box) { return std::max(box.sizes().x(), box.sizes().z()); }
inline bool is_flat(const Box3d& box) { return box.sizes().y() < 0.03 * width_of(box); }
inline bool is_upright(const Box3d& box) { return box.sizes().y() > 1.3 * width_of(box); }

/// Whether a point is in a box when both are seen from above.
inline bool is_over(const Vec3d& point, const Box3d& box) {
    return box.contains(Vec3d(point.x(), box.min().y(), point.z()));
}

/// The member `box` of each.
template <class T>
std::vector<Box3d> boxes_of(const std::vector<T>& things) {
    std::vector<Box3d> boxes(things.size());
    std::transform(things.begin(), things.end(), boxes.begin(),
                   [](const T& thing) { return thing.box; });
    return boxes;
}

/// Finds the boxes that touch another.
class BoxTree {
public:
    explicit BoxTree(std::vector<Box3d> boxes);

    /// Indices, ascending. It stops at `most` of each order of size, so that heaps of boxes cost no
    /// more than a few, and a crowd of small ones hides no large one.
    std::vector<std::uint32_t> touching(const Box3d& box, std::size_t most) const;

private:
    void split(std::size_t begin, std::size_t end);

    std::vector<Box3d> boxes_;
    /// A tree for each order of size. The middle of each range is the parent of its two halves.
    std::vector<std::uint32_t> order_;
    std::vector<std::size_t> tree_ends_;
    std::vector<Box3d> range_bounds_;
};

/// Puts boxes that touch in one set, and then sets whose bounds touch, until none do. The sets do
/// not depend on the order of the boxes.
Partition merge_touching(std::span<const Box3d> boxes);
Partition merge_touching(std::size_t count, const std::function<Box3d(std::size_t)>& box_of);

/// The bounds of each of those sets.
std::vector<Box3d> merged_bounds(std::span<const Box3d> boxes);

} // namespace leafwrap
