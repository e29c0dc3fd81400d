#include "leafwrap/stages/volume.hpp"

#include "support/crowns.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {
namespace {

/// Small triangles through two balls of radius 1, at x = -3 and 3.
Mesh two_lobes(float card_size) {
    Random random(1);
    Buffer<Vec3> positions;
    Buffer<Triangle> triangles;
    for (std::uint32_t card = 0; card < 2000; ++card) {
        const Vec3 centre = Vec3(card % 2 == 0 ? -3 : 3, 0, 0) +
                            std::cbrt(random.between(0, 1)) * random.direction();
        for (int corner = 0; corner < 3; ++corner) {
            positions.emplace_back(centre + card_size * random.direction());
        }
        triangles.push_back({3 * card, 3 * card + 1, 3 * card + 2});
    }
    return {.positions = std::move(positions), .triangles = std::move(triangles)};
}

TEST(Volume, PointsOutOfEachSeparateLobeAlsoForCardsWithNoArea) {
    for (const float card_size : {0.1F, 0.0F}) {
        const Crown crown = crown_of(two_lobes(card_size));
        const Field field = volume_field(crown, {});
        Random random(2);
        for (int i = 0; i < 200; ++i) {
            const Vec3 outward = random.direction();
            const Vec3 point = Vec3(i % 2 == 0 ? -3 : 3, 0, 0) + 0.9F * outward;
            const Vec3 direction = field(crown.foliage[0].placement.point_to_crown(point));
            ASSERT_THAT(direction, IsUnit());
            ASSERT_LT(degrees(angle_between(direction, outward)), 20) << card_size;
        }
    }
}

} // namespace
} // namespace leafwrap::test
