#include "support/shapes.hpp"

namespace leafwrap::test {

float Random::between(float low, float high) {
    state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
    const std::uint64_t mixed = (state_ ^ (state_ >> 29)) * 0xBF58476D1CE4E5B9ULL;
    return low + (high - low) * static_cast<float>(mixed >> 40) / (1 << 24);
}

Vec3 Random::direction() {
    const float y = between(-1, 1);
    const float turn = between(0, 2 * pi);
    const float ring = std::sqrt(1 - y * y);
    return {ring * std::cos(turn), y, ring * std::sin(turn)};
}

Mesh random_crown(std::uint64_t seed, std::size_t cards) {
    Random random(seed);
    std::array<Vec3, 5> lobes;
    for (Vec3& lobe : lobes) {
        lobe = 5 * up() + 0.9F * random.direction();
    }
    const float size = 10 / std::sqrt(static_cast<float>(cards) + 50);
    Buffer<Vec3> positions;
    Buffer<Vec3> normals;
    Buffer<Vec2> uvs;
    Buffer<Triangle> triangles;
    for (std::uint32_t card = 0; card < cards; ++card) {
        const float depth = 1.5F * std::cbrt(random.between(0, 1));
        const Vec3 centre = lobes.at(card % lobes.size()) + depth * random.direction();
        const Vec3 normal = random.direction();
        const Vec3 across = normal.cross(random.direction()).normalized();
        for (const Vec2& uv : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
            positions.emplace_back(centre + size * ((uv.x() - 0.5F) * across +
                                                    (uv.y() - 0.5F) * normal.cross(across)));
            normals.push_back(normal);
            uvs.push_back(uv);
        }
        triangles.push_back({4 * card, 4 * card + 1, 4 * card + 2});
        triangles.push_back({4 * card, 4 * card + 2, 4 * card + 3});
    }
    return {.positions = std::move(positions),
            .triangles = std::move(triangles),
            .normals = Channel<Vec3>(std::move(normals)),
            .uv_sets = {Channel<Vec2>(std::move(uvs))}};
}

Mesh trunk(float height, float radius) {
    constexpr std::uint32_t sides = 8;
    constexpr std::uint32_t rings = 5;
    Buffer<Vec3> positions;
    Buffer<Vec3> normals;
    Buffer<Vec2> uvs;
    Buffer<Triangle> triangles;
    for (std::uint32_t ring = 0; ring < rings; ++ring) {
        for (std::uint32_t side = 0; side <= sides; ++side) {
            const float turn = 2 * pi * static_cast<float>(side % sides) / sides;
            uvs.emplace_back(static_cast<float>(side) / sides,
                             static_cast<float>(ring) / (rings - 1));
            normals.emplace_back(std::sin(turn), 0, std::cos(turn));
            positions.emplace_back(radius * normals.back() + height * uvs.back().y() * up());
            if (ring + 1 < rings && side < sides) {
                const std::uint32_t at = ring * (sides + 1) + side;
                triangles.push_back({at, at + 1, at + sides + 2});
                triangles.push_back({at, at + sides + 2, at + sides + 1});
            }
        }
    }
    return {.positions = std::move(positions),
            .triangles = std::move(triangles),
            .normals = Channel<Vec3>(std::move(normals)),
            .uv_sets = {Channel<Vec2>(std::move(uvs))}};
}

std::size_t add_part(Scene& scene, const std::string& name, Mesh mesh, const Transform& to_scene) {
    scene.parts.push_back({.node = scene.nodes.size(),
                           .mesh = scene.meshes.size(),
                           .to_scene = to_scene,
                           .materials = {scene.materials.size()}});
    mesh.name = name;
    scene.nodes.push_back({.name = name});
    scene.meshes.push_back(std::move(mesh));
    scene.materials.push_back({.name = name});
    return scene.parts.size() - 1;
}

Scene random_tree(std::uint64_t seed, std::size_t cards) {
    Scene scene;
    scene.format = {
        .name = "glTF", .v_points_down = true, .states_sidedness = true, .splits_vertices = true};
    add_part(scene, "bark", trunk());
    add_part(scene, "leaves", random_crown(seed, cards));
    scene.materials.back().double_sided = true;
    scene.materials.back().alpha = Material::Alpha::mask;
    return scene;
}

std::filesystem::path corpus_folder() {
    return std::filesystem::path(LEAFWRAP_SOURCE_DIR).parent_path() / "shared" / "corpus";
}

} // namespace leafwrap::test
