#include "leafwrap/stages/outline_normals.hpp"

#include "support/shapes.hpp"

#include <gmock/gmock.h>

namespace leafwrap {
namespace {

using testing::Each;

/// Triangles with vertices of their own, as a format that stores data by corner gives them.
struct Soup {
    Buffer<Vec3> positions;
    Buffer<Vec3> normals;

    void add(const std::vector<Vec3>& points, const std::vector<Triangle>& triangles,
             const Vec3& normal) {
        for (const Triangle& triangle : triangles) {
            for (const std::uint32_t point : triangle) {
                positions.push_back(points[point]);
                normals.push_back(normal);
            }
        }
    }

    /// One face of the cube from -1 to 1, cut along either diagonal.
    void add_cube_face(int face, bool other_diagonal = false) {
        const Vec3 n = Vec3::Unit(face % 3) * (face < 3 ? 1.0F : -1.0F);
        const Vec3 u = Vec3::Unit((face + 1) % 3);
        const Vec3 v = n.cross(u);
        add({n - u - v, n + u - v, n + u + v, n - u + v},
            other_diagonal ? std::vector<Triangle>{{1, 2, 3}, {1, 3, 0}}
                           : std::vector<Triangle>{{0, 1, 2}, {0, 2, 3}},
            n);
    }

    Mesh mesh() const {
        Buffer<Triangle> triangles;
        for (std::uint32_t first = 0; first < positions.size(); first += 3) {
            triangles.push_back({first, first + 1, first + 2});
        }
        return {.positions = Buffer<Vec3>(positions),
                .triangles = std::move(triangles),
                .normals = Channel<Vec3>(Buffer<Vec3>(normals))};
    }

    Array<Vec3> smooth(const OutlineOptions& options = {}) const {
        return outline_normals(std::array{mesh()}, options).front();
    }
};

Soup cube(unsigned diagonals = 0) {
    Soup soup;
    for (int face = 0; face < 6; ++face) {
        soup.add_cube_face(face, (diagonals >> face & 1) != 0);
    }
    return soup;
}

void expect_cube_corners(std::span<const Vec3> positions, std::span<const Vec3> smooth) {
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        const Vec3 expected = positions[vertex].cwiseSign() / std::sqrt(3.0F);
        ASSERT_LT((smooth[vertex] - expected).norm(), 1e-3F) << smooth[vertex].transpose();
    }
}

TEST(OutlineNormals, CubeCornersPointAlongTheDiagonalsHoweverItIsCut) {
    for (unsigned diagonals = 0; diagonals < 64; ++diagonals) {
        const Soup soup = cube(diagonals);
        expect_cube_corners(soup.positions, soup.smooth());
    }
}

TEST(OutlineNormals, WeldsAcrossMeshes) {
    std::vector<Mesh> faces;
    for (int face = 0; face < 6; ++face) {
        Soup soup;
        soup.add_cube_face(face);
        faces.push_back(soup.mesh());
    }
    faces.push_back(Soup().mesh());
    const std::vector<Array<Vec3>> smooth = outline_normals(faces, {});
    for (std::size_t face = 0; face < faces.size(); ++face) {
        ASSERT_EQ(smooth[face].size(), faces[face].positions.size());
        expect_cube_corners(faces[face].positions, smooth[face]);
    }
}

TEST(OutlineNormals, WeldsWithinAShareOfTheSize) {
    test::Random random(1);
    for (const float size : {1e-4F, 1.0F, 1e4F}) {
        Soup soup = cube();
        for (Vec3& position : soup.positions) {
            position = size * (position + 1e-5F * random.direction());
        }
        expect_cube_corners(soup.positions, soup.smooth());
        EXPECT_LT(angle_between(soup.smooth({.weld_distance = 0})[0], soup.normals[0]), 1e-3F);
    }
}

TEST(OutlineNormals, OneHugeTriangleDoesNotMeltTheRest) {
    Soup soup = cube();
    const Buffer<Vec3> corners = soup.positions;
    soup.add({{1e6F, -5, 0}, {0, -5, -1e6F}, {-1e6F, -5, 1e6F}}, {{0, 1, 2}}, up());
    expect_cube_corners(corners, soup.smooth());
}

TEST(OutlineNormals, AConcaveCornerCountsWithItsWholeAngle) {
    // The lid of an L-shaped prism, and the two walls that meet below its inner corner.
    Soup soup;
    const std::vector<Vec3> points = {{0, 0, 0},  {0, 1, 0}, {-1, 1, 0}, {-1, -1, 0},
                                      {1, -1, 0}, {1, 0, 0}, {0, 0, -1}};
    soup.add(points, {{0, 1, 2}, {0, 2, 3}, {0, 3, 4}, {0, 4, 5}}, Vec3::UnitZ());
    soup.add(points, {{0, 6, 1}}, Vec3::UnitX());
    soup.add(points, {{0, 5, 6}}, Vec3::UnitY());
    EXPECT_TRUE(soup.smooth()[0].isApprox(Vec3(1, 1, 3).normalized()));
}

TEST(OutlineNormals, AVertexInTheMiddleOfAnEdgeSeesBothFaces) {
    // The first polygon was cut so that its straight corner lies in a triangle with no area.
    Soup soup;
    const std::vector<Vec3> points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, 0, -1}};
    soup.add(points, {{0, 1, 3}, {1, 2, 3}}, Vec3::UnitZ());
    soup.add(points, {{0, 4, 1}, {0, 3, 4}}, -Vec3::UnitY());
    EXPECT_TRUE(soup.smooth()[0].isApprox(Vec3(0, -1, 1).normalized()));
}

TEST(OutlineNormals, BackToBackFacesKeepTheirOwnNormals) {
    test::Random random(2);
    for (int round = 0; round < 50; ++round) {
        const Vec3 normal = random.direction();
        const Vec3 u = normal.unitOrthogonal();
        const Vec3 v = normal.cross(u);
        const Vec3 at = 20 * random.direction();
        const std::vector<Vec3> points = {at, at + u, at + u + v, at + v};
        Soup soup;
        soup.add(points, {{0, 1, 2}, {0, 2, 3}}, normal);
        soup.add(points, {{3, 2, 1}, {3, 1, 0}}, -normal);
        const Array<Vec3> smooth = soup.smooth();
        for (std::size_t vertex = 0; vertex < smooth.size(); ++vertex) {
            ASSERT_TRUE(smooth[vertex].isApprox(soup.normals[vertex]));
        }
    }
}

TEST(OutlineNormals, CollapsedTrianglesAddNothing) {
    Soup soup = cube();
    soup.add({{1, 1, 1}, {1, 1, 1 + 1e-6F}, {-1, 1, 1}}, {{0, 1, 2}, {0, 0, 2}}, -up());
    expect_cube_corners(soup.positions, soup.smooth());
}

TEST(OutlineNormals, CoincidentPointsWithDamagedNormalsPointUp) {
    const Soup soup{Buffer<Vec3>(150'000, Vec3::Ones()),
                    Buffer<Vec3>(150'000, Vec3::Constant(std::nanf("")))};
    EXPECT_THAT(soup.smooth(), Each(up()));
}

} // namespace
} // namespace leafwrap
