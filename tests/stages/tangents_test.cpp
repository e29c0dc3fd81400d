#include "leafwrap/stages/tangents.hpp"

#include "support/shapes.hpp"

#include <gmock/gmock.h>

namespace leafwrap {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::UnorderedElementsAre;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

testing::AssertionResult is_frame(const Vec4& tangent, const Vec3& normal) {
    if (std::abs(tangent.head<3>().norm() - 1) < 1e-5F &&
        std::abs(tangent.head<3>().dot(normal)) < 1e-4F && std::abs(tangent.w()) == 1) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << tangent.transpose() << " on " << normal.transpose();
}

Buffer<Vec4> by_corner(const TangentInput& input) {
    const CornerTangents found = mikktspace(input);
    Buffer<Vec4> tangents;
    for (const std::uint32_t vertex : input.triangles.as<std::uint32_t>()) {
        tangents.push_back(found.by_vertex[vertex]);
    }
    for (const auto& [corner, tangent] : found.strays) {
        tangents[corner] = tangent;
    }
    return tangents;
}

void expect_frames(const TangentInput& input) {
    const Buffer<Vec4> tangents = by_corner(input);
    ASSERT_EQ(tangents.size(), 3 * input.triangles.size());
    for (std::size_t corner = 0; corner < tangents.size(); ++corner) {
        ASSERT_TRUE(
            is_frame(tangents[corner], input.normals[input.triangles[corner / 3][corner % 3]]));
    }
}

TangentInput input_of(const Mesh& mesh) {
    return {mesh.positions, mesh.normals.values(), mesh.uv_sets[0].values(), mesh.triangles};
}

/// Two squares side by side that face +Z and share an edge, with these U along the way.
TangentInput strip(float left, float middle, float right) {
    return {.positions = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}, {2, 0, 0}, {2, 1, 0}},
            .normals = Buffer<Vec3>(6, Vec3::UnitZ()),
            .uvs = {{left, 0}, {left, 1}, {middle, 0}, {middle, 1}, {right, 0}, {right, 1}},
            .triangles = {{0, 2, 3}, {0, 3, 1}, {2, 4, 5}, {2, 5, 3}}};
}

TEST(Mikktspace, FollowsRisingU) {
    EXPECT_THAT(by_corner(strip(0, 1, 2)), Each(Vec4(1, 0, 0, 1)));
    EXPECT_THAT(by_corner(strip(2, 1, 0)), Each(Vec4(-1, 0, 0, -1)));
}

TEST(Mikktspace, VThatPointsDownFlipsOnlyTheSign) {
    TangentInput input = strip(0, 1, 2);
    input.v_points_down = true;
    EXPECT_THAT(by_corner(input), Each(Vec4(1, 0, 0, -1)));
}

TEST(Mikktspace, WeighsTrianglesByTheirAngles) {
    // At the origin, a right angle in which U rises along X meets half of one where it rises along
    // (1, 1).
    const TangentInput input{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 1, 0}},
                             .normals = Buffer<Vec3>(4, Vec3::UnitZ()),
                             .uvs = {{0, 0}, {1, 0}, {0, 1}, {-1, 2}},
                             .triangles = {{0, 1, 2}, {0, 2, 3}}};
    const Vec3 expected = 2 * Vec3::UnitX() + Vec3(1, 1, 0).normalized();
    EXPECT_LT(degrees(angle_between(by_corner(input)[0].head<3>(), expected)), 0.001F);
}

TEST(Mikktspace, DoesNotDependOnHowVerticesAreShared) {
    const TangentInput shared = input_of(test::trunk());
    Buffer<Vec3> positions;
    Buffer<Vec3> normals;
    Buffer<Vec2> uvs;
    Buffer<Triangle> triangles;
    for (const Triangle& triangle : shared.triangles) {
        const auto first = static_cast<std::uint32_t>(positions.size());
        triangles.push_back({first, first + 1, first + 2});
        for (const std::uint32_t vertex : triangle) {
            positions.push_back(shared.positions[vertex]);
            normals.push_back(shared.normals[vertex]);
            uvs.push_back(shared.uvs[vertex]);
        }
    }
    EXPECT_EQ(by_corner(shared), by_corner({std::move(positions), std::move(normals),
                                            std::move(uvs), std::move(triangles)}));
}

TEST(Mikktspace, NormalAlongUTakesTheTangentFromV) {
    TangentInput input = strip(0, 1, 2);
    input.normals = Buffer<Vec3>(6, Vec3::UnitX());
    EXPECT_THAT(by_corner(input), Each(Vec4(0, 0, -1, 1)));
}

TEST(Mikktspace, GivesFramesForNormalsInTheCardsPlane) {
    TangentInput input = input_of(test::random_crown(1));
    test::Random random(1);
    Buffer<Vec3> normals;
    for (const Vec3& facing : input.normals) {
        normals.push_back(facing.cross(random.direction()).normalized());
    }
    input.normals = std::move(normals);
    expect_frames(input);
}

TEST(Mikktspace, GivesFramesWhateverTheUvsAndShapes) {
    const std::array values = {0.0F, 0.0F, 1.0F, 1.0F + 1e-7F, -1.0F, 1e-30F, 1e9F};
    const std::array wild = {0.0F, 0.5F, 1.0F, 1e-30F, 3e38F, -3e38F, not_a_number};
    test::Random random(2);
    const auto pick = [&] { return static_cast<std::uint32_t>(random.between(0, 6.99F)); };
    for (int round = 0; round < 2000; ++round) {
        Buffer<Vec3> positions;
        Buffer<Vec3> normals;
        Buffer<Vec2> uvs;
        Buffer<Triangle> triangles;
        for (int i = 0; i < 7; ++i) {
            positions.push_back({values[pick()], values[pick()], values[pick()]});
            normals.push_back(i % 2 == 0 ? random.direction() : Vec3::Unit(pick() % 3));
            uvs.push_back({wild[pick()], wild[pick()]});
            triangles.push_back({pick(), pick(), pick()});
        }
        ASSERT_NO_FATAL_FAILURE(expect_frames(
            {std::move(positions), std::move(normals), std::move(uvs), std::move(triangles)}));
    }
}

TEST(Mikktspace, GivesFramesWithNoUvs) {
    TangentInput input = input_of(test::trunk());
    input.uvs = {};
    expect_frames(input);
}

TEST(Mikktspace, HandlesAHugeFan) {
    constexpr std::uint32_t spokes = 100'000;
    Buffer<Vec3> positions = {Vec3::Zero()};
    Buffer<Vec2> uvs = {Vec2::Zero()};
    Buffer<Triangle> triangles;
    for (std::uint32_t spoke = 0; spoke < spokes; ++spoke) {
        uvs.emplace_back(std::cos(2 * pi * spoke / spokes), std::sin(2 * pi * spoke / spokes));
        positions.emplace_back(uvs.back().x(), uvs.back().y(), 0);
        triangles.push_back({0, 1 + spoke, 1 + (spoke + 1) % spokes});
    }
    EXPECT_THAT(by_corner({std::move(positions), Buffer<Vec3>(spokes + 1, Vec3::UnitZ()),
                           std::move(uvs), std::move(triangles)}),
                Each(Vec4(1, 0, 0, 1)));
}

TEST(GenerateTangents, SplitsAMirroredSeam) {
    const VertexTangents result = generate_tangents(strip(0, 1, 0), true);
    EXPECT_THAT(result.splits, UnorderedElementsAre(2, 3));
    for (std::size_t triangle = 0; triangle < 4; ++triangle) {
        for (const std::uint32_t vertex : result.triangles[triangle]) {
            EXPECT_EQ(result.tangents[vertex],
                      triangle < 2 ? Vec4(1, 0, 0, 1) : Vec4(-1, 0, 0, -1));
        }
    }
}

TEST(GenerateTangents, TakesTheFirstCornerWhereItMayNotSplit) {
    const VertexTangents result = generate_tangents(strip(0, 1, 0), false);
    EXPECT_THAT(result.splits, ElementsAre());
    ASSERT_EQ(result.tangents.size(), 6U);
    EXPECT_EQ(result.tangents[2], Vec4(1, 0, 0, 1));
}

TEST(GenerateTangents, UvsWithNoAreaCauseNoSplit) {
    const VertexTangents result = generate_tangents(strip(1, 0, 0), true);
    EXPECT_THAT(result.splits, ElementsAre());
    EXPECT_EQ(result.tangents[2], Vec4(-1, 0, 0, -1));
    EXPECT_TRUE(is_frame(result.tangents[4], Vec3::UnitZ()));
}

TEST(GenerateTangents, GivesUnusedVerticesAFrame) {
    TangentInput input = strip(0, 1, 2);
    input.triangles = {};
    EXPECT_TRUE(is_frame(generate_tangents(input, true).tangents[5], Vec3::UnitZ()));
}

TEST(RebuildTangent, ProjectsAndKeepsTheSign) {
    const Vec4 rebuilt = rebuild_tangent({1, 0, 0, -1}, Vec3::UnitZ(), Vec3(0.6F, 0, 0.8F));
    EXPECT_TRUE(rebuilt.isApprox(Vec4(0.8F, 0, -0.6F, -1)));
}

TEST(RebuildTangent, KeepsTheBitangentWhereTheTangentIsParallel) {
    for (const float sign : {1.0F, -1.0F}) {
        for (const Vec3& normal : {Vec3(1, 0, 0), Vec3(-1, 0, 0)}) {
            const Vec4 rebuilt = rebuild_tangent({1, 0, 0, sign}, Vec3::UnitZ(), normal);
            EXPECT_EQ(rebuilt.w(), sign);
            EXPECT_EQ(normal.cross(Vec3(rebuilt.head<3>())), Vec3::UnitY());
        }
    }
}

TEST(RebuildTangent, GivesAFrameForAnyInput) {
    test::Random random(3);
    for (int i = 0; i < 2000; ++i) {
        const Vec3 normal = random.direction();
        const Vec3 near = normal + std::pow(10.0F, random.between(-8, 0)) * random.direction();
        for (const Vec3& tangent : {near, Vec3(0, 0, 0), Vec3(not_a_number, 0, 1)}) {
            for (const Vec3& old : {random.direction(), normal, Vec3(not_a_number, 0, 0)}) {
                const Vec4 stored(tangent.x(), tangent.y(), tangent.z(), 0);
                ASSERT_TRUE(is_frame(rebuild_tangent(stored, old, normal), normal));
            }
        }
    }
}

} // namespace
} // namespace leafwrap
