#include "growth.hpp"

#include "dice.hpp"
#include "pictures.hpp"

namespace leafwrap::samples {
namespace {

/// A tapering tube along a cubic Bezier curve.
struct Limb {
    std::array<Vec3, 4> controls;
    float root_radius = 0;
    float tip_radius = 0;
    /// How much wider the very foot is, as a share.
    float flare = 0;

    Vec3 at(float t) const {
        const float s = 1 - t;
        return s * s * s * controls[0] + 3 * s * s * t * controls[1] + 3 * s * t * t * controls[2] +
               t * t * t * controls[3];
    }
    float radius(float t) const {
        return std::lerp(root_radius, tip_radius, t) * (1 + flare * std::exp(-22 * t));
    }
};

class MeshBuilder {
public:
    /// `right` and `upward` are half the card's sides, and perpendicular.
    void add_card(const Vec3& centre, const Vec3& right, const Vec3& upward, int tile) {
        // Keeps a filtered lookup within the tile.
        constexpr float inset = 0.98F;
        const auto first = static_cast<std::uint32_t>(positions_.size());
        const Vec2 tile_centre = Vec2(tile % 2, tile >= 2 ? 1 : 0) / 2 + Vec2(0.25F, 0.25F);
        for (const Vec2& corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
            positions_.push_back(centre + corner.x() * right + corner.y() * upward);
            normals_.push_back(right.cross(upward).normalized());
            tangents_.push_back(right.normalized().homogeneous());
            uvs_.push_back(tile_centre + inset / 4 * Vec2(corner.x(), -corner.y()));
        }
        add_quad(first, first + 1, first + 2, first + 3);
    }

    void add_tube(const Limb& limb, std::uint32_t sides, std::uint32_t segments) {
        constexpr float step = 0.01F;
        const float length = (limb.controls[3] - limb.controls[0]).norm();
        Vec3 across = Vec3(1, 0, 0.3F);
        for (std::uint32_t ring = 0; ring <= segments; ++ring) {
            // Rings crowd toward the foot, where the shape changes fastest.
            const float t = std::pow(static_cast<float>(ring) / segments, 1 + limb.flare);
            const Vec3 along = (limb.at(t + step) - limb.at(t - step)).normalized();
            across = (across - across.dot(along) * along).normalized();
            for (std::uint32_t side = 0; side <= sides; ++side) {
                const float turn = 2 * pi * (side % sides) / sides;
                const Vec3 out = std::cos(turn) * across + std::sin(turn) * along.cross(across);
                const auto here = static_cast<std::uint32_t>(positions_.size());
                positions_.push_back(limb.at(t) + limb.radius(t) * out);
                normals_.push_back(out);
                uvs_.emplace_back(2.0F * side / sides, t * length);
                if (ring < segments && side < sides) {
                    add_quad(here, here + 1, here + sides + 2, here + sides + 1);
                }
            }
        }
    }

    Mesh finish() {
        Mesh mesh{.positions = std::move(positions_),
                  .triangles = std::move(triangles_),
                  .normals = Channel<Vec3>(std::move(normals_)),
                  .uv_sets = {Channel<Vec2>(std::move(uvs_))}};
        if (!tangents_.empty()) {
            mesh.tangent_sets.emplace_back(std::move(tangents_));
        }
        return mesh;
    }

private:
    void add_quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        triangles_.push_back({a, b, c});
        triangles_.push_back({a, c, d});
    }

    Buffer<Vec3> positions_;
    Buffer<Vec3> normals_;
    Buffer<Vec4> tangents_;
    Buffer<Vec2> uvs_;
    Buffer<Triangle> triangles_;
};

/// A limb that leaves `root` along `heading` and curves up into `tip`.
Limb branch(const Vec3& root, const Vec3& heading, const Vec3& tip, float radius) {
    const float length = (tip - root).norm();
    const Vec3 outward = (tip - root) / length;
    return {
        {root, root + length / 5 * (heading + outward), tip - length / 5 * (outward + up()), tip},
        radius,
        radius / 4};
}

} // namespace

Mesh grow_leaves(const Species& species, int lod) {
    // The area of a lobe's cards over that of its sphere.
    constexpr float layers = 3;
    // Lobes are wider than they are tall.
    const Vec3 squash(1, 0.8F, 1);
    Dice dice(11 + lod);
    const float size = species.card_size * std::sqrt(static_cast<float>(1 << lod));
    MeshBuilder builder;
    for (const Lobe& lobe : species.lobes) {
        const auto cards = std::lround(layers * 4 * pi * std::pow(lobe.radius / size, 2));
        for (int card = 0; card < cards; ++card) {
            const Vec3 out = on_sphere(1 - 1.85F * (card + 0.5F) / cards, golden_angle * card);
            // A larger card sits deeper, so that the outline stays.
            const float reach =
                lobe.radius * dice.between(0.65F, 1.05F) - 0.21F * size * size / lobe.radius;
            const Vec3 facing = (dice.direction() + 0.4F * out).normalized();
            const Vec3 right = facing.cross(dice.direction()).normalized() * size / 2;
            builder.add_card(lobe.centre + reach * out.cwiseProduct(squash), right,
                             facing.cross(right), lod);
        }
    }
    return builder.finish();
}

Mesh grow_wood(const Species& species, int lod) {
    Dice dice(5);
    const Vec3 top = species.lobes.front().centre;
    const float height = top.y();
    const Limb trunk{
        {Vec3::Zero(), height * Vec3(0, 0.2F, 0), height * Vec3(-0.13F, 0.5F, 0.03F), top},
        species.trunk_radius,
        species.trunk_radius / 6,
        0.7F};
    MeshBuilder builder;
    builder.add_tube(trunk, 12 - 3 * lod, 14 - 4 * lod);
    for (const Lobe& lobe : std::span(species.lobes).subspan(1)) {
        const float fork = std::max(0.24F, 0.95F * lobe.centre.y() / height - 0.3F);
        const Limb limb = branch(trunk.at(fork), up(), lobe.centre, 0.58F * trunk.radius(fork));
        builder.add_tube(limb, 7 - lod, 7 - 2 * lod);
        for (int twig = 0; twig < species.twigs; ++twig) {
            const float t = dice.between(0.35F, 0.7F);
            const Vec3 tip = lobe.centre + 0.65F * lobe.radius * dice.direction();
            const Vec3 heading = (lobe.centre - limb.at(t)).normalized();
            if (twig < species.twigs >> lod) {
                builder.add_tube(branch(limb.at(t), heading, tip, 0.6F * limb.radius(t)), 4, 3);
            }
        }
    }
    return builder.finish();
}

Mesh grow_grass(int lod) {
    Dice dice(17);
    const int cards = 24 - 7 * lod;
    // Fewer cards are wider, and cover as much.
    const float half_width = 4.0F / cards;
    MeshBuilder builder;
    for (int card = 0; card < cards; ++card) {
        const float spread = std::sqrt((card + 0.5F) / cards);
        const Vec3 out = on_sphere(0, golden_angle * card);
        const Vec3 upward = (up() + 0.35F * spread * out).normalized();
        const Vec3 right = upward.cross(out + 0.8F * dice.direction()).normalized();
        const float half_height = 0.3F - 0.08F * spread;
        builder.add_card((0.36F - 0.6F * half_width) * spread * out + 0.95F * half_height * upward,
                         half_width * right, half_height * upward, grass_tile);
    }
    return builder.finish();
}

} // namespace leafwrap::samples
