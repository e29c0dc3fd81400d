#pragma once

#include "leafwrap/plants/survey.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {

/// Builds a mesh from simple pieces.
class Sculpt {
public:
    /// `across` and `along` are half its sides.
    Sculpt& card(const Vec3& centre, const Vec3& across, const Vec3& along);
    /// A strip that leaves `foot` along `heading` and droops by `droop` at its tip.
    Sculpt& frond(const Vec3& foot, const Vec3& heading, float width, float droop);
    Sculpt& tube(const Vec3& from, const Vec3& to, float radius, float end_radius);
    Sculpt& tube(const Vec3& from, const Vec3& to, float radius) {
        return tube(from, to, radius, radius);
    }
    /// Closed. The three vectors are its half-axes, right-handed.
    Sculpt& ball(const Vec3& centre, const Vec3& x, const Vec3& y, const Vec3& z);
    Sculpt& ball(const Vec3& centre, const Vec3& radii);
    Sculpt& brick(const Vec3& centre, const Vec3& x, const Vec3& y, const Vec3& z);
    /// Cards of this half-size that face every way, through a ball.
    Sculpt& cloud(const Vec3& centre, float radius, std::size_t cards, float size);
    Sculpt& add(const Mesh& mesh, const Transform& transform = Transform::Identity());

    Mesh mesh() const;

private:
    /// Quads over a grid of points, `point(row, column)`.
    Sculpt& grid(std::uint32_t rows, std::uint32_t columns,
                 const std::function<Vec3(float, float)>& point);

    std::vector<Vec3> positions_;
    std::vector<Triangle> triangles_;
    Random random_{7};
};

/// The level direction at a share of a full turn.
Vec3 around(float share);

Transform moved(double x, double y, double z, double turn = 0, double scale = 1);

/// A scene in a format with shared vertices, and no parts.
Scene empty_scene();

/// Adds a part with an alpha-tested material.
std::size_t add_cut_out(Scene& scene, const std::string& name, const Mesh& mesh,
                        const Transform& to_scene = Transform::Identity());

/// Places a part's mesh again, on a node of its own.
std::size_t add_instance(Scene& scene, std::size_t part, const Transform& to_scene);

/// Adds an empty node above some parts' nodes.
std::size_t add_group(Scene& scene, const std::string& name, const std::vector<std::size_t>& parts);

/// All parts as one mesh with one material, which is alpha-tested if any was. Triangles keep
/// their order.
Scene merged(const Scene& scene);

Survey survey_of(const Scene& scene, const SurveyOptions& options = {});

std::size_t count_leaves(const PartSurvey& part);

/// The parts that a plant lists as foliage.
std::vector<std::size_t> parts_of(const Plant& plant);

} // namespace leafwrap::test
