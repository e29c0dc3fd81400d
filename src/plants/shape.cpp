#include "shape.hpp"

#include "leafwrap/geometry/weld.hpp"

#include <Eigen/Eigenvalues>

namespace leafwrap::plants {
namespace {

// Openness is border² / area: 12.6 for a disc, 16 for a square, 8 for half of a crossed card, and
// for a tube four times its girth over its length.
constexpr double closed_openness = 1;
constexpr double shell_openness = 2.5;
constexpr double sheet_openness = 6;
/// Three square cards welded into a prism have 12.
constexpr double pipe_openness = 9;
constexpr double ragged_openness = 20;
/// A strip eight times as long as it is wide.
constexpr double blade_openness = 40;

// Flatness is |sum of normals| / area: 1 for a plane, 0.5 for a hemisphere, under 0.2 for limbs.
constexpr double sheet_flatness = 0.5;
constexpr double curled_flatness = 0.3;

/// A quarter of a card that is crossed twice has half of its border in joints.
constexpr double skin_joint_share = 0.6;

// Spreads are eigenvalues of the mean outer product of the unit normals. A sphere's are all 1/3.
constexpr double plate_spread = 0.62;
/// From this it is a front and a back, even if they hang together only here and there.
constexpr double two_sided_spread = 0.72;
/// Below this, a piece has no main direction.
constexpr double facing_spread = 0.42;
constexpr double pipe_spread = 0.05;
/// Thickness over width, above which a flat solid is a cushion and no leaf.
constexpr double plate_thickness = 0.18;
/// Length over width. A twig with three uneven sides is as flat as a cushion, but far longer.
constexpr double stick_length = 12;
constexpr double stick_thickness = 0.08;
/// Radius over diagonal. Branched wood lies below it, and solid crowns above.
constexpr double limb_girth = 0.035;
/// Variance along over variance across: a tube four diameters long.
constexpr double limb_elongation = 10;

/// Whether most of the rim lies on other rim, as along a tube whose seam is not quite welded.
bool is_slit(const Outline& outline) {
    constexpr double cells_per_edge = 64;
    const double scale =
        cells_per_edge * static_cast<double>(outline.rim.size()) / outline.rim_length;
    std::vector<Vec3> cells;
    cells.reserve(outline.rim.size());
    for (const Vec3d& middle : outline.rim) {
        cells.emplace_back((middle * scale).array().round().cast<float>());
    }
    const Buffer<std::uint32_t> first = weld(cells);
    std::size_t pairs = 0;
    for (std::size_t edge = 0; edge < first.size(); ++edge) {
        pairs += first[edge] != edge ? 1 : 0;
    }
    // A slit tube's two ends are rim too, and may have more edges than its seam.
    return 8 * pairs > first.size();
}

/// For a piece whose normals cancel. Its facing becomes the axis that they lie nearest.
Shape round_shape(const Outline& outline, Form& form, const Vec3d& centre, double openness,
                  bool slit) {
    Eigen::Matrix3d normals = Eigen::Matrix3d::Zero();
    Eigen::Matrix3d places = Eigen::Matrix3d::Zero();
    for (const Outline::Face& face : outline.faces) {
        if (face.area > 0) {
            const Vec3d offset = face.centre - centre;
            normals.noalias() += face.normal / face.area * face.normal.transpose();
            places.noalias() += face.area * offset * offset.transpose();
        }
    }
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
    const Vec3d spread = solver.computeDirect(normals / form.area).eigenvalues();
    form.facing = solver.eigenvectors().col(2) * (spread[2] < facing_spread ? 0 : 1);
    const double thickness = 2 * form.volume / form.area;
    const double width = form.area / (2 * outline.diagonal);
    const bool is_closed = openness < closed_openness;
    const bool is_slab = is_closed && outline.diagonal < stick_length * width;
    if (spread[2] >= (is_closed ? plate_spread : two_sided_spread) &&
        thickness < (is_slab ? plate_thickness : stick_thickness) * width) {
        return Shape::plate;
    }
    const Vec3d variance =
        solver.computeDirect(places / form.area, Eigen::EigenvaluesOnly).eigenvalues();
    if (slit || thickness < limb_girth * outline.diagonal ||
        variance[2] > limb_elongation * variance[1] ||
        (spread[0] < pipe_spread && openness < pipe_openness)) {
        return Shape::tube;
    }
    return openness >= shell_openness ? Shape::shell : Shape::solid;
}

} // namespace

Shape sheet_shape(double area, double border_length) {
    if (area <= 0) {
        return Shape::point;
    }
    return border_length * border_length > blade_openness * area ? Shape::blade : Shape::sheet;
}

Form classify(const Outline& outline) {
    Form form;
    Vec3d centre = Vec3d::Zero();
    double flux = 0;
    for (const Outline::Face& face : outline.faces) {
        form.area += face.area;
        form.facing += face.normal;
        centre += face.area * face.centre;
        flux += face.centre.dot(face.normal);
    }
    const double border = outline.rim_length + outline.joint_length;
    const bool joined = outline.joint_length > skin_joint_share * border;
    if (form.area <= 0) {
        form.shape = joined ? Shape::skin : Shape::point;
        return form;
    }
    centre /= form.area;
    form.volume = std::abs(flux - centre.dot(form.facing)) / 3;

    const double openness = border * border / form.area;
    const double flatness = form.facing.norm() / form.area;
    const bool ragged = openness >= ragged_openness;
    if (outline.faces.size() <= 2 ||
        (openness >= sheet_openness && flatness >= (ragged ? curled_flatness : sheet_flatness))) {
        form.shape = joined ? Shape::skin : sheet_shape(form.area, border);
    } else if (ragged && !joined && !is_slit(outline)) {
        form.shape = Shape::tangle;
    } else {
        form.shape = round_shape(outline, form, centre, openness, ragged && !joined);
    }
    return form;
}

} // namespace leafwrap::plants
