#include "leafwrap/geometry/boxes.hpp"

namespace leafwrap {
namespace {

struct Heap {
    Box3d bounds;
    std::uint32_t item = 0;
    /// How many of the heaps of this batch went into it.
    std::uint32_t recent = 1;
};

/// One pass along an axis, in which each heap takes in the open heaps that it touches.
std::vector<Heap> sweep(std::vector<Heap> heaps, Eigen::Index axis, DisjointSets& sets) {
    std::sort(heaps.begin(), heaps.end(), [&](const Heap& a, const Heap& b) {
        return a.bounds.min()[axis] < b.bounds.min()[axis];
    });
    std::vector<Heap> passed;
    std::vector<Heap> open;
    for (Heap heap : heaps) {
        const double front = heap.bounds.min()[axis];
        std::erase_if(open, [&](const Heap& other) {
            if (other.bounds.intersects(heap.bounds)) {
                heap.bounds.extend(other.bounds);
                heap.recent += other.recent;
                sets.join(heap.item, other.item);
                return true;
            }
            const bool behind = other.bounds.max()[axis] < front;
            if (behind) {
                passed.push_back(other);
            }
            return behind;
        });
        open.push_back(heap);
    }
    passed.insert(passed.end(), open.begin(), open.end());
    return passed;
}

/// Merges heaps until none touch.
void settle(std::vector<Heap>& heaps, DisjointSets& sets) {
    Box3d all;
    for (const Heap& heap : heaps) {
        all.extend(heap.bounds);
    }
    Eigen::Index axis = 0;
    all.sizes().maxCoeff(&axis);
    for (std::size_t before = 0; heaps.size() != before;) {
        before = heaps.size();
        heaps = sweep(std::move(heaps), axis, sets);
    }
}

} // namespace

BoxTree::BoxTree(std::vector<Box3d> boxes)
    : boxes_(std::move(boxes)), order_(boxes_.size()), range_bounds_(boxes_.size()) {
    std::iota(order_.begin(), order_.end(), 0U);
    std::vector<int> sizes;
    sizes.reserve(boxes_.size());
    for (const Box3d& box : boxes_) {
        // Each order is four times the last.
        sizes.push_back(std::ilogb(std::max(box.sizes().maxCoeff(), 1e-30)) >> 1);
    }
    std::stable_sort(order_.begin(), order_.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return sizes[a] < sizes[b]; });
    for (std::size_t begin = 0, end = 1; end <= order_.size(); ++end) {
        if (end == order_.size() || sizes[order_[end]] != sizes[order_[begin]]) {
            split(std::exchange(begin, end), end);
            tree_ends_.push_back(end);
        }
    }
}

void BoxTree::split(std::size_t begin, std::size_t end) {
    if (begin == end) {
        return;
    }
    const std::size_t middle = std::midpoint(begin, end);
    Box3d corners;
    for (std::size_t at = begin; at < end; ++at) {
        range_bounds_[middle].extend(boxes_[order_[at]]);
        corners.extend(boxes_[order_[at]].min());
    }
    Eigen::Index axis = 0;
    corners.sizes().maxCoeff(&axis);
    std::nth_element(order_.data() + begin, order_.data() + middle, order_.data() + end,
                     [&](std::uint32_t a, std::uint32_t b) {
                         return std::pair(boxes_[a].min()[axis], a) <
                                std::pair(boxes_[b].min()[axis], b);
                     });
    split(begin, middle);
    split(middle + 1, end);
}

std::vector<std::uint32_t> BoxTree::touching(const Box3d& box, std::size_t most) const {
    std::vector<std::uint32_t> found;
    std::size_t full = 0;
    const auto visit = [&](const auto& self, std::size_t begin, std::size_t end) -> void {
        const std::size_t middle = std::midpoint(begin, end);
        if (begin == end || found.size() == full || !range_bounds_[middle].intersects(box)) {
            return;
        }
        if (boxes_[order_[middle]].intersects(box)) {
            found.push_back(order_[middle]);
        }
        self(self, begin, middle);
        self(self, middle + 1, end);
    };
    std::size_t begin = 0;
    for (const std::size_t end : tree_ends_) {
        full = found.size() + most;
        visit(visit, std::exchange(begin, end), end);
    }
    std::sort(found.begin(), found.end());
    return found;
}

Partition merge_touching(std::size_t count, const std::function<Box3d(std::size_t)>& box_of) {
    // Heaps are settled in batches. In a dense cloud the one that grew most in the last batch soon
    // covers the rest, and in ordered data the latest takes the next, so few boxes are ever sorted.
    std::size_t batch = 2048;
    DisjointSets sets(count);
    std::vector<Heap> heaps;
    for (std::uint32_t item = 0; item < count; ++item) {
        const Box3d box = box_of(item);
        const auto take = [&](Heap& heap) {
            const bool touches = heap.bounds.intersects(box);
            if (touches) {
                heap.bounds.extend(box);
                sets.join(heap.item, item);
            }
            return touches;
        };
        if (heaps.empty() || !(take(heaps.front()) || take(heaps.back()))) {
            heaps.push_back({box, item});
        }
        if (heaps.size() == batch) {
            settle(heaps, sets);
            batch = std::max(batch, 2 * heaps.size());
            std::iter_swap(heaps.begin(), std::max_element(heaps.begin(), heaps.end(),
                                                           [](const Heap& a, const Heap& b) {
                                                               return a.recent < b.recent;
                                                           }));
            for (Heap& heap : heaps) {
                heap.recent = 0;
            }
        }
    }
    settle(heaps, sets);
    return std::move(sets).finish();
}

Partition merge_touching(std::span<const Box3d> boxes) {
    return merge_touching(boxes.size(), [&](std::size_t item) { return boxes[item]; });
}

std::vector<Box3d> merged_bounds(std::span<const Box3d> boxes) {
    const Partition touching = merge_touching(boxes);
    std::vector<Box3d> bounds(touching.count);
    for (std::size_t item = 0; item < boxes.size(); ++item) {
        bounds[touching.sets[item]].extend(boxes[item]);
    }
    return bounds;
}

} // namespace leafwrap
