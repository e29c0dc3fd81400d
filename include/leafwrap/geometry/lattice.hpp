#pragma once

#include "leafwrap/core/array.hpp"
#include "leafwrap/core/math.hpp"

#include <algorithm>
#include <span>

namespace leafwrap {

/// Four floats at each node of a cubic grid that is centred on the origin.
class Lattice {
public:
    using Value = Eigen::Array4f;

    /// Zero everywhere, with `radius` nodes on each side of the origin along each axis.
    Lattice(const Eigen::Array3i& radius, float spacing);

    /// The smallest lattice that holds `half_size` with some room for blur.
    static Lattice covering(const Vec3& half_size, float spacing);

    float spacing() const { return spacing_; }

    /// Shares a value among the eight nodes around a point.
    void add(const Vec3& point, const Value& value);

    /// Trilinear. A point outside takes the nearest value inside.
    Value at(const Vec3& point) const {
        const Cell cell = cell_of(point);
        const Value* low = &values_[cell.first];
        const auto along_x = [&](const Value* row) -> Value {
            return row[0] + (row[1] - row[0]) * cell.within.x();
        };
        const auto along_y = [&](const Value* layer) -> Value {
            const Value near = along_x(layer);
            return near + (along_x(layer + size_.x()) - near) * cell.within.y();
        };
        const Value front = along_y(low);
        return front + (along_y(low + size_.x() * size_.y()) - front) * cell.within.z();
    }

    /// Blurred by a bell that is about one spacing wide.
    Lattice smoothed() const;

    /// A weighted sum of wider blurs of a smoothed lattice. The first is about two and a half
    /// spacings wide, and each is twice as wide as the last. Takes time in step with the nodes.
    /// (Burt and Adelson's pyramid, IEEE Transactions on Communications, 1983.)
    Lattice widened(std::span<const float> weights) const;

    /// Replaces each value by `combine(value, the value of a like lattice)`.
    template <class Combine>
    void merge(const Lattice& other, const Combine& combine) {
        std::transform(values_.begin(), values_.end(), other.values_.begin(), values_.begin(),
                       combine);
    }

    /// The direction in which the first float falls, at each node.
    Lattice falling_gradient() const;

    /// The length of the longest value.
    float peak() const;

private:
    struct Cell {
        std::size_t first;
        Eigen::Array3f within;
    };

    Cell cell_of(const Vec3& point) const {
        const Eigen::Array3f place = (point.array() * per_unit_ + centre_).max(0.0F).min(last_);
        const Eigen::Array3i node = place.cast<int>();
        return {index_of(node), place - node.cast<float>()};
    }
    std::size_t index_of(const Eigen::Array3i& node) const {
        return (node.z() * size_.y() + node.y()) * size_.x() + node.x();
    }

    struct Unfilled {};
    Lattice(const Eigen::Array3i& radius, float spacing, Unfilled /*tag*/);

    /// Every other node.
    Lattice halved() const;
    /// Filtered onto `Density` times as many nodes to a unit, `radius` on each side.
    template <int Density>
    Lattice filtered(const Eigen::Array3i& radius) const;
    template <int Density>
    Lattice filtered_along(int axis, int radius, float spacing) const;

    Eigen::Array3i radius_;
    Eigen::Array3i size_;
    float spacing_;
    float per_unit_;
    Eigen::Array3f centre_;
    Eigen::Array3f last_;
    Buffer<Value> values_;
};

/// Reads the first three floats as a direction that is up where they cancel.
class DirectionLattice {
public:
    explicit DirectionLattice(Lattice lattice);

    Vec3 at(const Vec3& point) const {
        return unit_or(lattice_.at(point).head<3>().matrix() + nudge_, up());
    }

private:
    Lattice lattice_;
    Vec3 nudge_;
};

} // namespace leafwrap
