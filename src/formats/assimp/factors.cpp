#include "factors.hpp"

#include <Eigen/Eigenvalues>

namespace leafwrap::assimp {
namespace {

/// The cosine between two axes that counts as a shear. Rounded matrices stay well below it.
constexpr double shear_tolerance = 1e-4;
/// Gimbal lock is where X is turned onto Z. This is the cosine of about a degree from there.
constexpr double locked_cosine = 0.9998;

/// `linear` is a rotation times a scale.
void add_factor(const Eigen::Matrix3d& linear, Rotations rotations,
                std::vector<Transform>& factors) {
    const auto add = [&](const Eigen::Matrix3d& factor) {
        factors.emplace_back(Transform::Identity()).linear() = factor;
    };
    if (rotations == Rotations::quaternions ||
        std::abs(linear.col(0).normalized().z()) < locked_cosine) {
        add(linear);
        return;
    }
    const Eigen::Matrix3d aside(Eigen::AngleAxisd(std::numbers::pi / 4, Vec3d::UnitY()));
    add(linear.colwise().normalized() * aside.transpose());
    add(aside * linear.colwise().norm().asDiagonal());
}

} // namespace

std::vector<Transform> plain_factors(const Transform& transform, Rotations rotations) {
    const Eigen::Matrix3d linear = transform.linear();
    if (!std::isnormal(linear.determinant())) {
        return {transform};
    }
    std::vector<Transform> factors;
    if (linear.colwise().normalized().eval().isUnitary(shear_tolerance)) {
        add_factor(linear, rotations, factors);
    } else {
        // With these axes, `linear * axes` has perpendicular columns.
        Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
        Eigen::Matrix3d axes = solver.computeDirect(linear.transpose() * linear).eigenvectors();
        axes.col(2) = axes.col(0).cross(axes.col(1));
        add_factor(linear * axes, rotations, factors);
        add_factor(axes.transpose(), rotations, factors);
    }
    factors.front().translation() = transform.translation();
    return factors;
}

} // namespace leafwrap::assimp
