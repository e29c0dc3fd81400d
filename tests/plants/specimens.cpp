#include "specimens.hpp"

#include <fmt/format.h>

namespace leafwrap::test {
namespace {

/// `count` pieces. `add` gets a level direction, and a share that runs from 0 to 1.
Mesh repeat(int count, const std::function<void(Sculpt&, const Vec3&, float)>& add) {
    Sculpt sculpt;
    for (int index = 0; index < count; ++index) {
        add(sculpt, around(0.382F * static_cast<float>(index)),
            static_cast<float>(index) / static_cast<float>(count));
    }
    return sculpt.mesh();
}

Mesh limbs() {
    const Mesh branches = repeat(12, [](Sculpt& wood, const Vec3& out, float t) {
        wood.tube((2.5F + 1.5F * t) * up(), (4 + 2 * t) * up() + 1.4F * out, 0.07F, 0.02F);
    });
    return Sculpt().tube(Vec3::Zero(), 5 * up(), 0.25F, 0.1F).add(branches).mesh();
}

Mesh pole(float height, float radius) {
    return Sculpt().tube(Vec3::Zero(), height * up(), radius).mesh();
}

Mesh rosette(const Vec3& foot, float length, int fronds) {
    return repeat(fronds, [&](Sculpt& leaves, const Vec3& out, float t) {
        leaves.frond(foot + 0.02F * length * out,
                     length * (out * (1 - 0.5F * t) + (0.5F + 0.6F * t) * up()), 0.25F * length,
                     0.5F * length);
    });
}

Mesh tufts() {
    return repeat(40, [](Sculpt& blades, const Vec3& out, float t) {
        blades.frond(0.2F * t * out, 0.6F * up() + 0.2F * out, 0.02F, 0.05F);
    });
}

Mesh tiers() {
    return repeat(160, [](Sculpt& cards, const Vec3& out, float t) {
        const float reach = 2.1F - 2 * t;
        cards.frond((1 + 6 * t) * up() + 0.1F * out, reach * out, 0.5F * reach, 0.3F * reach);
    });
}

Mesh strands() {
    return repeat(150, [](Sculpt& cards, const Vec3& out, float t) {
        cards.card((4.5F - 1.5F * t) * up() + 2.5F * std::sqrt(t) * out, 0.15F * around(17 * t),
                   1.2F * up());
    });
}

Mesh thick_leaves() {
    Random random(3);
    return repeat(150, [&](Sculpt& leaves, const Vec3&, float) {
        const Vec3 place = 5 * up() + 1.6F * random.direction();
        const Vec3 normal = random.direction();
        const Vec3 along = normal.unitOrthogonal();
        leaves.ball(place, 0.3F * along, 0.01F * normal, 0.15F * along.cross(normal));
    });
}

Mesh wall_ivy() {
    Sculpt ivy;
    Transform flattened = moved(0, 2, 0.3);
    flattened.scale(Vec3d(1, 1, 0.1));
    return ivy.add(Sculpt().cloud(Vec3::Zero(), 2, 500, 0.15F).mesh(), flattened).mesh();
}

Mesh body() {
    Sculpt figure;
    figure.ball({0, 1.65F, 0}, {0.1F, 0.12F, 0.11F}).ball({0, 1.2F, 0}, {0.2F, 0.33F, 0.12F});
    figure.tube({0, 1.45F, 0}, {0, 1.6F, 0}, 0.05F);
    for (const float side : {-1.0F, 1.0F}) {
        figure.tube({0.1F * side, 0, 0}, {0.1F * side, 1, 0}, 0.07F);
        figure.tube({0.15F * side, 1.42F, 0}, {0.85F * side, 1.42F, 0}, 0.04F);
    }
    return figure.mesh();
}

Mesh hair(float mess) {
    Random random(5);
    return repeat(200, [&](Sculpt& cards, const Vec3& out, float t) {
        const Vec3 heading = 0.12F * out + mess * random.direction();
        cards.frond((1.78F - 0.1F * t) * up() + 0.08F * t * out, heading, 0.03F, 0.15F);
    });
}

Mesh panes() {
    Sculpt cards;
    for (int index = 0; index < 60; ++index) {
        const Vec3 out = around(static_cast<float>(index % 4) / 4);
        const Vec3 along = up().cross(out);
        const Vec3 place = 4.02F * out + static_cast<float>(index / 4 % 3 - 1) * 2.5F * along;
        const int floor = index / 12;
        cards.card(place + static_cast<float>(1 + 2 * floor) * up(), 0.5F * along, 0.6F * up());
    }
    return cards.mesh();
}

Mesh cube(const Vec3& centre, const Vec3& half) {
    return Sculpt()
        .brick(centre, half.x() * Vec3::UnitX(), half.y() * up(), half.z() * Vec3::UnitZ())
        .mesh();
}

Mesh shingles() {
    return repeat(400, [](Sculpt& tiles, const Vec3& out, float t) {
        const float radius = 0.3F + 2 * std::sqrt(t);
        tiles.card(radius * out + (8 - radius) * up(), 0.15F * up().cross(out),
                   0.12F * (up() - out));
    });
}

Mesh brickwork() {
    return repeat(600, [](Sculpt& bricks, const Vec3& out, float t) {
        bricks.brick(2 * out + 4 * t * up(), 0.2F * up().cross(out), 0.06F * up(), 0.1F * out);
    });
}

Mesh rubble() {
    Random random(9);
    return repeat(250, [&](Sculpt& stones, const Vec3& out, float t) {
        const Vec3 x = random.direction();
        const Vec3 y = x.unitOrthogonal();
        stones.brick(1.5F * t * out + random.between(0, 1 - t) * up(), 0.2F * x, 0.15F * y,
                     0.1F * x.cross(y));
    });
}

Mesh panels() {
    Random random(11);
    return repeat(60, [&](Sculpt& hull, const Vec3&, float t) {
        const Vec3 out = random.direction();
        const float size = t < 0.1F ? 0.9F : 0.05F + 0.1F * t;
        hull.card(up() + out.cwiseProduct(Vec3(2, 0.6F, 0.9F)), size * out.unitOrthogonal(),
                  size * out.cross(out.unitOrthogonal()));
    });
}

Mesh ring_of_cards(int count, float radius, float height, const Vec2& half) {
    return repeat(count, [&](Sculpt& cards, const Vec3&, float t) {
        cards.card(radius * around(t) + height * up(), half.x() * up().cross(around(t)),
                   half.y() * up());
    });
}

} // namespace

Scene Specimen::scene() const {
    Scene scene = empty_scene();
    if (!foliage.triangles.empty()) {
        add_part(scene, "Object.000", foliage);
    }
    for (const Mesh& other : others) {
        add_part(scene, fmt::format("Object.{:03}", scene.parts.size()), other);
    }
    scene.materials[0].alpha = cut_out ? Material::Alpha::mask : Material::Alpha::opaque;
    return scene;
}

const std::vector<Specimen>& plant_specimens() {
    static const std::vector<Specimen> all = [] {
        const Mesh crown = Sculpt().cloud(5 * up(), 2, 400, 0.3F).mesh();
        const Mesh pot = Sculpt().tube(Vec3::Zero(), 0.4F * up(), 0.2F, 0.3F).mesh();
        const Mesh ground =
            Sculpt().card(Vec3::Zero(), 8 * Vec3::UnitZ(), 8 * Vec3::UnitX()).mesh();
        const Mesh lobes = Sculpt()
                               .cloud({-2.5F, 4, 0}, 0.8F, 200, 0.15F)
                               .cloud({2.5F, 4.5F, 0}, 0.8F, 200, 0.15F)
                               .cloud({0, 7, 0}, 0.8F, 200, 0.15F)
                               .mesh();
        const Mesh forks = Sculpt()
                               .add(pole(7, 0.2F))
                               .tube(2 * up(), {-2.5F, 4, 0}, 0.1F)
                               .tube(2 * up(), {2.5F, 4.5F, 0}, 0.1F)
                               .mesh();
        return std::vector<Specimen>{
            {"broadleaf", crown, {limbs()}, true},
            {"opaque_leaves", crown, {limbs()}},
            {"crown_alone", crown, {}},
            {"sapling", Sculpt().cloud(5 * up(), 1.5F, 20, 0.3F).mesh(), {limbs()}},
            {"on_ground", crown, {limbs(), ground}, true},
            {"solid_core",
             crown,
             {pole(4.5F, 0.25F), Sculpt().ball(5 * up(), Vec3::Constant(1.4F)).mesh()}},
            {"stout_trunk", crown, {Sculpt().ball(2.5F * up(), {0.5F, 1.4F, 0.5F}).mesh()}},
            {"thin_needles", Sculpt().cloud(5 * up(), 2, 400, 0.03F).mesh(), {limbs()}},
            {"thick_leaves", thick_leaves(), {limbs()}},
            {"camera_facing", Sculpt().cloud(5 * up(), 2, 200, 0).mesh(), {limbs()}},
            {"conifer", tiers(), {pole(7, 0.15F)}, true},
            {"willow", strands(), {limbs()}, true},
            {"lobes", lobes, {forks}, true},
            {"palm", rosette(6 * up(), 2, 10), {pole(6, 0.15F)}},
            {"fern", rosette(Vec3::Zero(), 1, 9), {}, true},
            {"potted", rosette(0.38F * up(), 1, 12), {pot}},
            {"bush", Sculpt().cloud(0.9F * up(), 0.9F, 200, 0.2F).mesh(), {}, true},
            {"grass", tufts(), {}},
            {"ivy", wall_ivy(), {cube({0, 2, -0.1F}, {2.5F, 2.2F, 0.1F})}, true},
        };
    }();
    return all;
}

const std::vector<Specimen>& other_specimens() {
    static const std::vector<Specimen> all = [] {
        const Mesh cape = Sculpt().frond({0, 1.45F, -0.12F}, {0, -0.8F, -0.3F}, 0.6F, 0.2F).mesh();
        const Mesh caps = repeat(12, [](Sculpt& cards, const Vec3& out, float t) {
            cards.card((4 + 2 * t) * up() + 1.4F * out, 0.02F * up().cross(out),
                       0.02F * (up() - out));
        });
        const Mesh spines = repeat(80, [](Sculpt& cards, const Vec3& out, float t) {
            cards.card(0.33F * out + 2 * t * up(), 0.04F * out, 0.04F * up());
        });
        const Mesh scales = repeat(200, [](Sculpt& cards, const Vec3& out, float t) {
            cards.card(0.25F * out + 5 * t * up(), 0.15F * up().cross(out),
                       0.2F * up() + 0.08F * out);
        });
        const Mesh litter = repeat(50, [](Sculpt& cards, const Vec3& out, float t) {
            cards.card(3 * t * out + 0.01F * t * up(), 0.1F * out, 0.15F * up().cross(out));
        });
        const Mesh sails = repeat(4, [](Sculpt& cards, const Vec3&, float t) {
            const Vec3 out(around(t).x(), around(t).z(), 0);
            cards.card(Vec3(0, 5, 0.3F) + 1.2F * out, out, 0.2F * out.cross(Vec3::UnitZ()));
        });
        const Mesh globe = repeat(12, [](Sculpt& cards, const Vec3& level, float t) {
            const Vec3 out = (level + (2 * t - 1) * 1.5F * up()).normalized();
            cards.card(out, 0.4F * out.unitOrthogonal(), 0.4F * out.cross(out.unitOrthogonal()));
        });
        const Mesh screens = Sculpt().cloud(5 * up(), 2, 12, 0.5F).mesh();
        const Mesh posts = repeat(4, [](Sculpt& tubes, const Vec3&, float t) {
            tubes.tube(1.9F * around(t), 1.9F * around(t) + 6 * up(), 0.03F);
        });
        return std::vector<Specimen>{
            {"combed_hair", {}, {hair(0), body()}, true},
            {"wild_hair", {}, {hair(0.1F), body()}, true},
            {"bust",
             {},
             {hair(0.1F), Sculpt().ball({0, 1.65F, 0}, {0.1F, 0.12F, 0.11F}).mesh()},
             true},
            {"hair_on_one_skin",
             {},
             {hair(0.1F), Sculpt().tube({0, 0, 0}, {0, 1.76F, 0}, 0.2F, 0.09F).mesh()},
             true},
            {"cape", {}, {cape, body()}, true},
            {"strip_skirt", {}, {ring_of_cards(24, 0.22F, 0.75F, {0.02F, 0.25F}), body()}, true},
            {"dead_tree", {}, {caps, limbs()}},
            {"trunk_of_scales", {}, {scales}},
            {"cactus", {}, {spines, pole(2, 0.3F)}, true},
            {"solid_tree", {}, {Sculpt().ball(5 * up(), Vec3::Constant(2)).mesh(), limbs()}},
            {"windows", {}, {panes(), cube(5 * up(), {4, 5, 4})}, true},
            {"shingles", {}, {shingles(), pole(5.8F, 2)}},
            {"brick_tower", {}, {brickwork()}},
            {"rubble", {}, {rubble()}},
            {"panels", {}, {panels()}},
            {"lantern", {}, {ring_of_cards(6, 0.2F, 3.2F, {0.1F, 0.2F}), pole(3, 0.04F)}},
            {"windmill", {}, {sails, pole(5, 0.2F)}, true},
            {"globe_in_panels", {}, {globe}},
            {"watchtower", {}, {screens, posts, cube(5 * up(), Vec3::Constant(0.6F))}},
            {"litter", {}, {litter}, true},
        };
    }();
    return all;
}

const Specimen& specimen(std::string_view kind) {
    for (const auto* list : {&plant_specimens(), &other_specimens()}) {
        for (const Specimen& one : *list) {
            if (one.kind == kind) {
                return one;
            }
        }
    }
    throw std::out_of_range(std::string(kind));
}

} // namespace leafwrap::test
