#include "builder.hpp"

namespace leafwrap::test::fbx {
namespace {

using Eigen::Affine3d;
using Eigen::Scaling;
using Move = Eigen::Translation3d;

const Vec3d angles(10, 20, 30);
const Vec3d stretch(2, 3, 4);

/// The first axis of `order` turns first.
Affine3d turn(const Vec3d& degrees, std::string_view order = "XYZ") {
    Affine3d turned = Affine3d::Identity();
    for (const char name : order) {
        turned.prerotate(Eigen::AngleAxisd(degrees[name - 'X'] * std::numbers::pi / 180,
                                           Vec3d::Unit(name - 'X')));
    }
    return turned;
}

/// Places a mesh below a chain of models with these properties, the topmost first.
void expect_placed(const std::vector<std::vector<Entry>>& chain, const Affine3d& expected,
                   Builder file = {}) {
    Id model = 0;
    for (const std::vector<Entry>& properties : chain) {
        model = file.add_model("", model, properties);
    }
    file.connect(file.add("Geometry", "", "Mesh", square_and_triangle()), model);
    for (const Style& style : {binary32, ascii}) {
        const Eigen::Matrix4d found = file.read(style)->scene().parts.at(0).to_scene.matrix();
        EXPECT_TRUE(found.isApprox(expected.matrix(), 1e-12)) << found;
    }
}

TEST(FbxTransforms, TheWholeStackHoldsInEveryRotationOrder) {
    const Vec3d moved(1, 2, 3);
    const Vec3d offset(4, 5, 6);
    const Vec3d pivot(-1, 7, 2);
    const Vec3d scaling_offset(3, -2, 8);
    const Vec3d scaling_pivot(9, 1, -4);
    const Vec3d pre(40, -50, 60);
    const Vec3d post(-70, 80, 15);
    int order = 0;
    for (const char* axes : {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"}) {
        expect_placed({{property("Lcl Translation", moved), property("RotationOffset", offset),
                        property("RotationPivot", pivot), property("PreRotation", pre),
                        property("Lcl Rotation", angles), property("PostRotation", post),
                        property("ScalingOffset", scaling_offset),
                        property("ScalingPivot", scaling_pivot), property("Lcl Scaling", stretch),
                        property("RotationActive", {1}), property("RotationOrder", {order++})}},
                      Move(moved) * Move(offset) * Move(pivot) * turn(pre) * turn(angles, axes) *
                          turn(post).inverse() * Move(-pivot) * Move(scaling_offset) *
                          Move(scaling_pivot) * Scaling(stretch) * Move(-scaling_pivot));
    }
}

TEST(FbxTransforms, TheTemplateGivesWhatAModelLeavesOut) {
    Builder file;
    file.model_template.children = {property("Lcl Scaling", stretch),
                                    property("Lcl Rotation", Vec3d(1, 2, 3)),
                                    property("RotationActive", {0})};
    expect_placed({{property("Lcl Rotation", angles), property("PreRotation", angles),
                    property("RotationOrder", {5})}},
                  turn(angles) * Scaling(stretch), file);
}

TEST(FbxTransforms, TheGeometricTransformIsNotInherited) {
    const std::vector<Entry> properties = {property("Lcl Translation", Vec3d(1, 0, 0)),
                                           property("GeometricTranslation", Vec3d(0, 5, 0)),
                                           property("GeometricRotation", angles),
                                           property("GeometricScaling", stretch)};
    expect_placed({properties, properties}, Move(2, 5, 0) * turn(angles) * Scaling(stretch));
}

TEST(FbxTransforms, InheritTypesOrderOrDropTheParentsScale) {
    const Vec3d top_angles(5, -60, 45);
    const Vec3d own_scale(1, 5, -2);
    const Affine3d top = turn(top_angles);
    const Move origin(top * stretch);
    const std::array<Affine3d, 3> expected = {
        origin * top * turn(angles) * Scaling(stretch) * Scaling(own_scale),
        origin * top * Scaling(stretch) * turn(angles) * Scaling(own_scale),
        origin * top * turn(angles) * Scaling(own_scale)};
    for (int type = 0; type < 3; ++type) {
        expect_placed(
            {{property("Lcl Rotation", top_angles), property("Lcl Scaling", stretch)},
             {property("Lcl Translation", Vec3d::Ones().eval()), property("Lcl Rotation", angles),
              property("Lcl Scaling", own_scale), property("InheritType", {type})}},
            expected.at(type));
    }
}

TEST(FbxTransforms, ScaleCompensationDropsOnlyTheParentsOwnScale) {
    const auto scaled = [](double scale, int type) -> std::vector<Entry> {
        return {property("Lcl Scaling", Vec3d(scale, scale, scale)),
                property("InheritType", {type})};
    };
    for (const int middle : {0, 1}) {
        expect_placed({scaled(2, 1), scaled(3, middle), scaled(5, 2)}, Affine3d(Scaling(10.0)));
    }
}

TEST(FbxTransforms, AxesAndUnitsBecomeMetresWithYUp) {
    const auto with = [](const std::vector<Entry>& settings) {
        Builder file;
        file.settings.children = settings;
        return file;
    };
    const Affine3d z_up = turn({-90, 0, 0});
    expect_placed({{}}, Affine3d(Scaling(0.01)), with({}));
    // 3ds Max, in inches.
    expect_placed({{}}, z_up * Scaling(0.0254),
                  with({property("UpAxis", {2}), property("FrontAxis", {1}),
                        property("FrontAxisSign", {-1}), property("UnitScaleFactor", {2.54})}));
    expect_placed({{}}, z_up * Scaling(0.01), with({property("UpAxis", {2})}));
    expect_placed({{}}, Affine3d(Scaling(-0.01, 0.01, 0.01)),
                  with({property("CoordAxisSign", {-1}), property("UnitScaleFactor", {0.0})}));
}

} // namespace
} // namespace leafwrap::test::fbx
