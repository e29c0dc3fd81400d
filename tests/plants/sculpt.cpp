#include "sculpt.hpp"

namespace leafwrap::test {

Sculpt& Sculpt::grid(std::uint32_t rows, std::uint32_t columns,
                     const std::function<Vec3(float, float)>& point) {
    const auto base = static_cast<std::uint32_t>(positions_.size());
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column <= columns; ++column) {
            positions_.push_back(
                point(static_cast<float>(row) / rows, static_cast<float>(column) / columns));
            if (row < rows && column < columns) {
                const std::uint32_t at = base + row * (columns + 1) + column;
                triangles_.push_back({at, at + 1, at + columns + 2});
                triangles_.push_back({at, at + columns + 2, at + columns + 1});
            }
        }
    }
    return *this;
}

Sculpt& Sculpt::card(const Vec3& centre, const Vec3& across, const Vec3& along) {
    return grid(1, 1, [&](float v, float u) -> Vec3 {
        return centre + ((2 * u - 1) * across + (2 * v - 1) * along);
    });
}

Sculpt& Sculpt::frond(const Vec3& foot, const Vec3& heading, float width, float droop) {
    const Vec3 across = up().cross(heading).normalized() * width;
    return grid(4, 2, [&](float v, float u) -> Vec3 {
        return foot + v * heading - droop * v * v * up() + (u - 0.5F) * (1.05F - v * v) * across;
    });
}

Sculpt& Sculpt::tube(const Vec3& from, const Vec3& to, float radius, float end_radius) {
    const Vec3 z = (to - from).unitOrthogonal();
    const Vec3 x = (to - from).normalized().cross(z);
    return grid(3, 8, [&](float v, float u) -> Vec3 {
        return from + v * (to - from) +
               std::lerp(radius, end_radius, v) * (around(u).x() * x + around(u).z() * z);
    });
}

Sculpt& Sculpt::ball(const Vec3& centre, const Vec3& x, const Vec3& y, const Vec3& z) {
    return grid(6, 8, [&](float v, float u) -> Vec3 {
        const Vec3 ring = around(u) * (v < 1 ? std::sin(pi * v) : 0);
        return centre + ring.x() * x + ring.z() * z - std::cos(pi * v) * y;
    });
}

Sculpt& Sculpt::ball(const Vec3& centre, const Vec3& radii) {
    return ball(centre, radii.x() * Vec3::UnitX(), radii.y() * up(), radii.z() * Vec3::UnitZ());
}

Sculpt& Sculpt::brick(const Vec3& centre, const Vec3& x, const Vec3& y, const Vec3& z) {
    for (int face = 0; face < 6; ++face) {
        grid(1, 1, [&](float v, float u) -> Vec3 {
            const float side = face < 3 ? 1 : -1;
            Vec3 corner;
            corner[face % 3] = side;
            corner[(face + 1) % 3] = side * (2 * u - 1);
            corner[(face + 2) % 3] = 2 * v - 1;
            return centre + corner.x() * x + corner.y() * y + corner.z() * z;
        });
    }
    return *this;
}

Sculpt& Sculpt::cloud(const Vec3& centre, float radius, std::size_t cards, float size) {
    for (std::size_t index = 0; index < cards; ++index) {
        const float depth = radius * std::cbrt(random_.between(0, 1));
        const Vec3 place = centre + depth * random_.direction();
        const Vec3 across = random_.direction();
        card(place, size * across, size * across.cross(random_.direction()).normalized());
    }
    return *this;
}

Sculpt& Sculpt::add(const Mesh& mesh, const Transform& transform) {
    const auto base = static_cast<std::uint32_t>(positions_.size());
    for (const Vec3& position : mesh.positions) {
        positions_.emplace_back((transform * position.cast<double>()).cast<float>());
    }
    for (const Triangle& triangle : mesh.triangles) {
        triangles_.push_back({base + triangle[0], base + triangle[1], base + triangle[2]});
    }
    return *this;
}

Mesh Sculpt::mesh() const {
    return {.positions = Buffer<Vec3>(positions_.begin(), positions_.end()),
            .triangles = Buffer<Triangle>(triangles_.begin(), triangles_.end())};
}

Vec3 around(float share) {
    const float angle = 2 * pi * (share - std::floor(share));
    return {std::sin(angle), 0, std::cos(angle)};
}

Transform moved(double x, double y, double z, double turn, double scale) {
    Transform transform = Transform::Identity();
    transform.linear() = Eigen::AngleAxisd(turn, Vec3d::UnitY()).toRotationMatrix() * scale;
    transform.translation() = Vec3d(x, y, z);
    return transform;
}

Scene empty_scene() {
    return {.format = {.name = "glTF", .states_sidedness = true, .splits_vertices = true}};
}

std::size_t add_cut_out(Scene& scene, const std::string& name, const Mesh& mesh,
                        const Transform& to_scene) {
    const std::size_t part = add_part(scene, name, mesh, to_scene);
    scene.materials.back().alpha = Material::Alpha::mask;
    scene.materials.back().double_sided = true;
    return part;
}

std::size_t add_instance(Scene& scene, std::size_t part, const Transform& to_scene) {
    Part instance = scene.parts[part];
    const Node node{.name = scene.nodes[instance.node].name};
    instance.node = scene.nodes.size();
    instance.to_scene = to_scene;
    scene.nodes.push_back(node);
    scene.parts.push_back(instance);
    return scene.parts.size() - 1;
}

std::size_t add_group(Scene& scene, const std::string& name,
                      const std::vector<std::size_t>& parts) {
    for (const std::size_t part : parts) {
        scene.nodes[scene.parts[part].node].parent = scene.nodes.size();
    }
    scene.nodes.push_back({.name = name});
    return scene.nodes.size() - 1;
}

Scene merged(const Scene& scene) {
    Sculpt all;
    for (const Part& part : scene.parts) {
        all.add(scene.meshes[part.mesh], part.to_scene);
    }
    Scene one{.format = scene.format};
    add_part(one, "Object.001", all.mesh());
    for (const Material& material : scene.materials) {
        if (material.alpha != Material::Alpha::opaque) {
            one.materials[0].alpha = Material::Alpha::mask;
        }
    }
    return one;
}

Survey survey_of(const Scene& scene, const SurveyOptions& options) {
    const Source source{.name = "asset.glb", .scene = scene};
    return survey({&source, 1}, options);
}

std::size_t count_leaves(const PartSurvey& part) {
    return part.leaves.size() - std::count(part.leaves.begin(), part.leaves.end(), Leaf::none);
}

std::vector<std::size_t> parts_of(const Plant& plant) {
    std::vector<std::size_t> parts;
    parts.reserve(plant.foliage.size());
    for (const Member& member : plant.foliage) {
        parts.push_back(member.part);
    }
    return parts;
}

} // namespace leafwrap::test
