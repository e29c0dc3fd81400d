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

Lattice::Lattice(const Eigen::Array3i& radius, float spacing, Unfilled /*tag*/)
    : radius_(radius), size_(2 * radius + 1), spacing_(spacing), per_unit_(1 / spacing),
      centre_(radius.cast<float>()), last_(2 * centre_ - 0.001F), values_(size_.prod()) {}

Lattice::Lattice(const Eigen::Array3i& radius, float spacing) : Lattice(radius, spacing, {}) {
    std::fill(values_.begin(), values_.end(), Value::Zero());
}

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

template <int Density>
Lattice Lattice::filtered_along(int axis, int radius, float spacing) const {
    Eigen::Array3i new_radius = radius_;
    new_radius[axis] = radius;
    Lattice result(new_radius, spacing, {});
    const std::size_t inner = size_.head(axis).prod();
    const std::size_t outer = size_.tail(2 - axis).prod();

    // For each new node along the axis, the old nodes that it reads. Spare taps weigh nothing.
    struct Tap {
        std::size_t from = 0;
        float weight = 0;
    };
    std::vector<std::array<Tap, 2 * filter_reach / Density + 1>> taps(result.size_[axis]);
    for (int node = -radius; node <= radius; ++node) {
        std::size_t used = 0;
        for (int place = node - filter_reach; place <= node + filter_reach; ++place) {
            if (place % Density == 0 && std::abs(place / Density) <= radius_[axis]) {
                taps[node + radius][used++] = {(place / Density + radius_[axis]) * inner,
                                               Density * filter[place - node + filter_reach]};
            }
        }
    }

    Value* next = result.values_.data();
    for (std::size_t slab = 0; slab < outer; ++slab) {
        const Value* old = &values_[slab * size_[axis] * inner];
        for (const auto& node : taps) {
            for (std::size_t i = 0; i < inner; ++i) {
                Value sum = Value::Zero();
                for (const Tap& tap : node) {
                    sum += tap.weight * old[tap.from + i];
                }
                *next++ = sum;
            }
        }
    }
    return result;
}

template <int Density>
Lattice Lattice::filtered(const Eigen::Array3i& radius) const {
    Lattice result = filtered_along<Density>(0, radius.x(), spacing_ / Density);
    for (const int axis : {1, 2}) {
        result = result.filtered_along<Density>(axis, radius[axis], result.spacing_);
    }
    return result;
}

Lattice Lattice::halved() const {
    const Eigen::Array3i reach = radius_ / 2;
    Lattice result(reach + filter_reach, 2 * spacing_);
    for (int z = -reach.z(); z <= reach.z(); ++z) {
        for (int y = -reach.y(); y <= reach.y(); ++y) {
            for (int x = -reach.x(); x <= reach.x(); ++x) {
                const Eigen::Array3i node(x, y, z);
                result.values_[result.index_of(node + result.radius_)] =
                    values_[index_of(2 * node + radius_)];
            }
        }
    }
    return result;
}

Lattice Lattice::smoothed() const { return filtered<1>(radius_); }

Lattice Lattice::widened(std::span<const float> weights) const {
    assert(!weights.empty());
    Lattice coarse = halved().smoothed();
    coarse.merge(
        weights.size() > 1 ? coarse.widened(weights.subspan(1))
                           : Lattice(coarse.radius_, coarse.spacing_),
        [&](const Value& own, const Value& wider) -> Value { return weights[0] * own + wider; });
    return coarse.filtered<2>(radius_);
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
