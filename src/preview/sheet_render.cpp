#include "sheet_render.hpp"

#include "leafwrap/core/parallel.hpp"

#include <algorithm>

namespace leafwrap::sheet {
namespace {

/// A point given in pixels from the top left, as a place in the picture.
Vec2 place_of(float x, float y, int size) { return {2 * x / size - 1, 1 - 2 * y / size}; }

// A pixel has one sample on each of its four edges, and shares it with the neighbour there. No two
// of them are in line, so two rays a pixel smooth nearly as well as four (Akenine-Möller's
// FLIPQUAD).

using Samples = std::vector<std::optional<Sample>>;

float along_edge(int parity) { return parity % 2 == 0 ? 1.0F / 3 : 2.0F / 3; }

/// On the top edge of each pixel in a row.
Samples top_samples(const Stage& stage, int y, int size) {
    Samples samples(size);
    for (int x = 0; x < size; ++x) {
        samples[x] = stage.sample(place_of(x + along_edge(x + y + 1), y, size));
    }
    return samples;
}

/// On the left edge of each pixel in a row, and on the right of the last.
Samples side_samples(const Stage& stage, int y, int size) {
    Samples samples(size + 1);
    for (int x = 0; x <= size; ++x) {
        samples[x] = stage.sample(place_of(x, y + along_edge(x + y), size));
    }
    return samples;
}

/// Colours are linear. Heights run from -1 at the bottom of the picture to 1.
Vec3 backdrop(float height, float horizon) {
    const Vec3 haze(0.86F, 0.9F, 0.88F);
    const Vec3 ground(0.64F, 0.72F, 0.48F);
    const Vec3 zenith(0.48F, 0.67F, 0.88F);
    return height < horizon ? haze + (horizon - height) / (horizon + 1) * (ground - haze)
                            : haze + (height - horizon) / (1 - horizon) * (zenith - haze);
}

/// The shadow on the ground, which stands the subject on it and shows where the sun is. It is
/// traced on a coarse grid over the picture, and blurred.
class GroundShadow {
public:
    GroundShadow(const Stage& stage, const Vec3& sun, int size)
        : shade_(size / 3 + 2, size / 2 + 2) {
        const Eigen::Index columns = shade_.rows();
        const Eigen::Index rows = shade_.cols();
        parallel_each(rows, 8, [&](Eigen::Index row) {
            for (Eigen::Index column = 0; column < columns; ++column) {
                shade_(column, row) = stage.ground_shadow(
                    {2.0F * column / (columns - 1) - 1, 2.0F * row / (rows - 1) - 1}, sun);
            }
        });
        for (int pass = 0; pass < 3; ++pass) {
            shade_.middleRows(1, columns - 2) =
                ((shade_.topRows(columns - 2) + shade_.middleRows(1, columns - 2) +
                  shade_.bottomRows(columns - 2)) /
                 3)
                    .eval();
            shade_.middleCols(1, rows - 2) =
                ((shade_.leftCols(rows - 2) + shade_.middleCols(1, rows - 2) +
                  shade_.rightCols(rows - 2)) /
                 3)
                    .eval();
        }
    }

    /// What the backdrop is multiplied by at a place inside the picture.
    Vec3 tint(const Vec2& place) const {
        const float x = (place.x() + 1) / 2 * (shade_.rows() - 1);
        const float y = (place.y() + 1) / 2 * (shade_.cols() - 1);
        const Vec2 across(1 - (x - std::floor(x)), x - std::floor(x));
        const Vec2 upward(1 - (y - std::floor(y)), y - std::floor(y));
        const auto corners = shade_.block<2, 2>(static_cast<int>(x), static_cast<int>(y));
        return Vec3::Ones() - across.dot(corners * upward) * Vec3(0.74F, 0.65F, 0.54F);
    }

private:
    /// Rows are X.
    Eigen::MatrixXf shade_;
};

/// A warm sun that casts no shadow on the subject, so that only the normals show, under a cool sky.
Vec3 light_on(const Vec3& normal, const Vec3& sun) {
    const Vec3 sunlight(1.62F, 1.42F, 1.0F);
    const Vec3 skylight(0.26F, 0.36F, 0.56F);
    const Vec3 groundlight(0.13F, 0.15F, 0.2F);
    return groundlight + (normal.y() + 1) / 2 * (skylight - groundlight) +
           std::max(0.0F, normal.dot(sun)) * sunlight;
}

/// The linear colour that is shown as direction / 2 + 1 / 2, as in a normal map.
Vec3 direction_color(const Vec3& direction) {
    return direction.unaryExpr(
        [](float value) { return from_srgb(static_cast<std::uint8_t>(127.5F * value + 128)); });
}

/// `sun` is in the scene's space.
Vec3 color_of(const Sample& sample, Look::Kind kind, const Vec3& sun) {
    if (sample.ink) {
        return Vec3::Constant(0.006F);
    }
    switch (kind) {
    case Look::Kind::normals:
        return direction_color(sample.normal);
    case Look::Kind::packed:
        return direction_color(sample.packed);
    case Look::Kind::occlusion:
        // Squared, since the eye would take the linear value for much lighter than it is.
        return Vec3::Constant(sample.occlusion * sample.occlusion);
    default:
        const bool reversed = kind == Look::Kind::lit_two_sided && sample.unstated_back;
        const Vec3 light = light_on(reversed ? -sample.normal : sample.normal, sun);
        return sample.occlusion * sample.color.cwiseProduct(light);
    }
}

/// Steps of a few values cannot be seen on a leaf, and make the PNG smaller.
Color coarse(Color color) {
    for (std::uint8_t& value : color) {
        value = (value & ~3U) | 2U;
    }
    return color;
}

/// One look's picture, as it is filled.
struct Exposure {
    Look::Kind kind;
    /// In the scene's space.
    Vec3 sun;
    float horizon;
    GroundShadow shadow;
    Canvas picture;

    Color develop(std::span<const std::optional<Sample>> samples, const Vec2& place) const {
        const Vec3 behind = backdrop(place.y(), horizon).cwiseProduct(shadow.tint(place));
        Vec3 sum = Vec3::Zero();
        bool covered = false;
        for (const std::optional<Sample>& sample : samples) {
            sum += sample ? color_of(*sample, kind, sun) : behind;
            covered = covered || sample;
        }
        sum /= static_cast<float>(samples.size());
        const Color color{to_srgb(sum.x()), to_srgb(sum.y()), to_srgb(sum.z())};
        return covered ? coarse(color) : color;
    }
};

} // namespace

std::vector<Canvas> render(const Stage& stage, std::span<const Look> looks, int size) {
    const float horizon = std::clamp(stage.camera().foot.y() + 0.4F, -0.6F, 0.3F);
    std::vector<Exposure> exposures;
    for (const Look& look : looks) {
        const Vec3 sun = look.sun.normalized();
        exposures.push_back({look.kind, stage.camera().turn.transpose() * sun, horizon,
                             GroundShadow(stage, sun, size), Canvas(size, size)});
    }
    parallel_for(size, 16, [&](std::size_t begin, std::size_t end) {
        Samples below = top_samples(stage, static_cast<int>(begin), size);
        for (int y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
            const Samples above = std::exchange(below, top_samples(stage, y + 1, size));
            const Samples sides = side_samples(stage, y, size);
            for (int x = 0; x < size; ++x) {
                const std::array samples{above[x], below[x], sides[x], sides[x + 1]};
                for (Exposure& exposure : exposures) {
                    exposure.picture.at(x, y) =
                        exposure.develop(samples, place_of(x + 0.5F, y + 0.5F, size));
                }
            }
        }
    });
    std::vector<Canvas> pictures;
    pictures.reserve(exposures.size());
    for (Exposure& exposure : exposures) {
        pictures.push_back(std::move(exposure.picture));
    }
    return pictures;
}

} // namespace leafwrap::sheet
