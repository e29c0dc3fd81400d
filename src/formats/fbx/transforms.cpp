#include "transforms.hpp"

namespace leafwrap::fbx {
namespace {

using Matrix = Eigen::Matrix3d;

/// The values of InheritType, which the FBX SDK names for the order of the parent's (capital) and
/// the child's rotation and scale.
enum Inherit : std::int64_t {
    scale_in_own_axes = 0, ///< RrSs
    whole_matrix = 1,      ///< RSrs
    no_parent_scale = 2,   ///< Rrs
};

/// `order` is a RotationOrder. Its first axis turns first.
Matrix rotation(const Vec3d& angles, std::int64_t order = 0) {
    constexpr std::array<std::string_view, 6> orders = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    Matrix turned = Matrix::Identity();
    for (const char name : orders[order >= 0 && order < std::ssize(orders) ? order : 0]) {
        const int axis = name - 'X';
        const double angle = angles[axis] * (std::numbers::pi / 180);
        turned = Eigen::AngleAxisd(angle, Vec3d::Unit(axis)).toRotationMatrix() * turned;
    }
    return turned;
}

/// Rpre R Rpost^-1. The SDK heeds the order and the outer two only under RotationActive.
Matrix local_rotation(const Properties& model) {
    const Vec3d angles = model.vector("Lcl Rotation");
    if (model.integer("RotationActive", 1) == 0 ||
        model.integer("RotationSpaceForLimitOnly", 0) != 0) {
        return rotation(angles);
    }
    return rotation(model.vector("PreRotation")) *
           rotation(angles, model.integer("RotationOrder", 0)) *
           rotation(model.vector("PostRotation")).transpose();
}

Transform make_transform(const Matrix& linear, const Vec3d& translation) {
    Transform transform = Transform::Identity();
    transform.linear() = linear;
    transform.translation() = translation;
    return transform;
}

} // namespace

Placement place_model(const Properties& model, const Placement& parent) {
    const Matrix turn = local_rotation(model);
    const Vec3d scale = model.vector("Lcl Scaling", 1);
    const Vec3d rotation_pivot = model.vector("RotationPivot");
    const Vec3d scaling_pivot = model.vector("ScalingPivot");
    // Where T Roff Rp Rpre R Rpost^-1 Rp^-1 Soff Sp S Sp^-1 takes the origin.
    const Vec3d origin = model.vector("Lcl Translation") + model.vector("RotationOffset") +
                         rotation_pivot +
                         turn * (model.vector("ScalingOffset") - rotation_pivot + scaling_pivot -
                                 scale.cwiseProduct(scaling_pivot));

    Placement placed;
    const std::int64_t inherit = model.integer("InheritType", whole_matrix);
    const bool defers_scale = inherit == scale_in_own_axes || inherit == no_parent_scale;
    if (defers_scale) {
        placed.inherited_scale = inherit == no_parent_scale ? parent.inherited_scale : parent.scale;
    }
    const Transform& frame = defers_scale ? parent.unscaled : parent.world;
    placed.unscaled = make_transform(frame.linear() * turn, parent.world * origin);
    placed.scale = placed.inherited_scale.cwiseProduct(scale);
    placed.world = make_transform(placed.unscaled.linear() * placed.scale.asDiagonal(),
                                  placed.unscaled.translation());
    return placed;
}

Transform geometric_transform(const Properties& model) {
    return make_transform(rotation(model.vector("GeometricRotation")) *
                              model.vector("GeometricScaling", 1).asDiagonal(),
                          model.vector("GeometricTranslation"));
}

Transform file_to_scene(const Properties& global_settings) {
    // Each names the file's axis that becomes the scene's X, Y or Z.
    const std::array<std::string, 3> names = {"CoordAxis", "UpAxis", "FrontAxis"};
    Matrix axes = Matrix::Zero();
    for (int row = 0; row < 3; ++row) {
        const std::int64_t axis = global_settings.integer(names[row], row);
        if (axis >= 0 && axis < 3) {
            axes(row, axis) = global_settings.integer(names[row] + "Sign", 1) < 0 ? -1 : 1;
        }
    }
    if (axes.determinant() == 0) {
        // They contradict each other, as when a file states only that Z is up. Up is what counts.
        const Vec3d upward = axes.row(1).isZero() ? Vec3d::UnitY() : Vec3d(axes.row(1));
        const Vec3d right = upward.x() == 0 ? Vec3d::UnitX() : Vec3d::UnitZ();
        axes << right.transpose(), upward.transpose(), right.cross(upward).transpose();
    }
    const double centimetres = global_settings.number("UnitScaleFactor", 1);
    return make_transform(axes * ((centimetres > 0 ? centimetres : 1) / 100), Vec3d::Zero());
}

} // namespace leafwrap::fbx
