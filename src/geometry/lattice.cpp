#include "leafwrap/geometry/lattice.hpp"

#include <algorithm>
#include <cassert>

namespace leafwrap {
namespace {

/// The binomial filter, from two nodes before to two after.
constexpr int filter_reach = 2;
constexpr std::array<float, 5> filter = {1 / 16.0F, 4 / 16.0F, 6 / 16.0F, 4 / 16.0F, 1 / 16.0F};

/// Above the rounding in a sum that cancels, and far below any real direction.
constexpr float vanishing_share = 1e-4F;

} // namespace

Lattice::Lattice(const Eigen::Array3i& radius, float spacing)
    : radius_(radius), size_(2 * radius + 1), spacing_(spacing), per_unit_(1 / spacing),
      centre_(radius.cast<float>()), last_(2 * centre_ - 0.001F),
      values_(size_.prod(), Value::Zero()) {}

Lattice Lattice::covering(const Vec3& half_size, float spacing) {
    return {(half_size.array() / spacing).cast<int>() + 1 + filter_reach, spacing};
}

void Lattice::add(const Vec3& point, const Value& value) {
    const Cell cell = cell_of(point);
    for (int z = 0; z < 2; ++z) {
        const Value layer = value * (z == 0 ? 1 - cell.within.z() : cell.within.z());
        for (int y = 0; y < 2; ++y) {
            const Value row = layer * (y == 0 ? 1 - cell.within.y() : cell.within.y());
            Value* first = &values_[cell.first + (z * size_.y() + y) * size_.x()];
            first[0] += row * (1 - cell.within.x());
            first[1] += row * cell.within.x();
        }
    }
}

Lattice Lattice::resampled_along(int axis, Step step, int radius) const {
    Eigen::Array3i new_radius = radius_;
    new_radius[axis] = radius;
    Lattice result(new_radius, spacing_);

    // For each new node along the axis, the old nodes that it reads and their weights.
    struct Tap {
        int to;
        int from;
        float weight;
    };
    std::vector<Tap> taps;
    for (int node = -radius; node <= radius; ++node) {
        for (int offset = -filter_reach; offset <= filter_reach; ++offset) {
            const int place = (step == Step::halve ? 2 * node : node) + offset;
            const bool twice = step == Step::twice;
            const int from = twice ? place / 2 : place;
            if ((!twice || place % 2 == 0) && std::abs(from) <= radius_[axis]) {
                taps.push_back({node + radius, from + radius_[axis],
                                filter[offset + filter_reach] * (twice ? 2.0F : 1.0F)});
            }
        }
    }

    const std::size_t inner = size_.head(axis).prod();
    const std::size_t outer = size_.tail(2 - axis).prod();
    for (std::size_t slab = 0; slab < outer; ++slab) {
        const Value* old_slab = &values_[slab * size_[axis] * inner];
        Value* new_slab = &result.values_[slab * result.size_[axis] * inner];
        for (const Tap& tap : taps) {
            for (std::size_t i = 0; i < inner; ++i) {
                new_slab[tap.to * inner + i] += tap.weight * old_slab[tap.from * inner + i];
            }
        }
    }
    return result;
}

Lattice Lattice::resampled(Step step, const Eigen::Array3i& radius) const {
    // The first axis is the slowest to filter, so it is done on the smaller lattice.
    const int first = step == Step::twice ? 0 : 2;
    Lattice result = resampled_along(first, step, radius[first])
                         .resampled_along(1, step, radius[1])
                         .resampled_along(2 - first, step, radius[2 - first]);
    result.spacing_ *= step == Step::halve ? 2.0F : step == Step::twice ? 0.5F : 1.0F;
    result.per_unit_ = 1 / result.spacing_;
    return result;
}

Lattice Lattice::blurred(std::span<const float> weights) const {
    assert(!weights.empty());
    Lattice sum = weights[0] == 0 ? Lattice(radius_, spacing_) : resampled(Step::smooth, radius_);
    for (Value& value : sum.values_) {
        value *= weights[0];
    }
    if (weights.size() > 1) {
        const Lattice wider = resampled(Step::halve, radius_ / 2 + filter_reach)
                                  .blurred(weights.subspan(1))
                                  .resampled(Step::twice, radius_);
        for (std::size_t i = 0; i < values_.size(); ++i) {
            sum.values_[i] += wider.values_[i];
        }
    }
    return sum;
}

Lattice Lattice::falling_gradient() const {
    Lattice result(radius_, spacing_);
    const Eigen::Array3i stride(1, size_.x(), size_.x() * size_.y());
    std::size_t at = 0;
    for (int z = 0; z < size_.z(); ++z) {
        for (int y = 0; y < size_.y(); ++y) {
            for (int x = 0; x < size_.x(); ++x, ++at) {
                const Eigen::Array3i node(x, y, z);
                for (int axis = 0; axis < 3; ++axis) {
                    const int back = node[axis] > 0 ? 1 : 0;
                    const int ahead = node[axis] + 1 < size_[axis] ? 1 : 0;
                    result.values_[at][axis] = (values_[at - back * stride[axis]][0] -
                                                values_[at + ahead * stride[axis]][0]) /
                                               static_cast<float>(back + ahead);
                }
            }
        }
    }
    return result;
}

float Lattice::peak() const {
    float squared = 0;
    for (const Value& value : values_) {
        squared = std::max(squared, value.square().sum());
    }
    return std::sqrt(squared);
}

DirectionLattice::DirectionLattice(Lattice lattice)
    : lattice_(std::move(lattice)), nudge_(vanishing_share * lattice_.peak() * up()) {}

} // namespace leafwrap
