#include "leafwrap/geometry/crown.hpp"

namespace leafwrap {

Transform crown_space(const Box3d& bounds) {
    const double diagonal = bounds.diagonal().norm();
    return Transform(Eigen::Scaling(std::isnormal(diagonal) ? 1 / diagonal : 1.0) *
                     Eigen::Translation3d(-bounds.center()));
}

Placement::Placement(const Transform& to_crown, const Vec3& anchor)
    : anchor_(anchor), offset_((to_crown * anchor.cast<double>()).cast<float>()),
      linear_(to_crown.linear().cast<float>()) {
    const Eigen::Matrix3d shape = to_crown.linear().normalized();
    normals_in_ = shape.inverse().transpose().normalized().cast<float>();
    normals_out_ = shape.transpose().cast<float>();
}

std::size_t Crown::triangle_count() const {
    std::size_t count = 0;
    for (const Foliage& each : foliage) {
        count += each.triangles.size();
    }
    return count;
}

} // namespace leafwrap
