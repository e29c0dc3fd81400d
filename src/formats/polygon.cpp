#include "leafwrap/formats/polygon.hpp"

#include <algorithm>
#include <cassert>
#include <vector>

namespace leafwrap {
namespace {

/// Ear clipping takes quadratic time or worse. Once it has spent this many tests for each corner,
/// which takes thousands of concave corners, the rest of the polygon is cut with no tests.
constexpr std::int64_t tests_per_corner = 4096;

/// Clips ears (Meisters, "Polygons have ears", 1975), as seen along the polygon's mean normal.
class EarClipper {
public:
    EarClipper(const Vec3* corners, std::uint32_t count) : corners_(corners), count_(count) {
        for (std::uint32_t i = 1; i + 1 < count; ++i) {
            normal_ += area(0, i, i + 1);
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            if (turn((i + count - 1) % count, i, (i + 1) % count) < 0) {
                concave_.push_back(i);
            }
        }
    }

    bool is_convex() const { return concave_.empty(); }

    void clip(std::uint32_t first, Triangle* out) const {
        std::vector<std::uint32_t> next(count_);
        for (std::uint32_t i = 0; i < count_; ++i) {
            next[i] = (i + 1) % count_;
        }
        std::vector<bool> clipped(count_);
        std::int64_t tests_left = tests_per_corner * count_;
        std::uint32_t a = 0;
        for (std::uint32_t left = count_, misses = 0; left >= 3;) {
            const std::uint32_t b = next[a];
            const std::uint32_t c = next[b];
            tests_left -= std::ssize(concave_);
            if (misses < left && tests_left > 0 && !is_ear({a, b, c}, clipped)) {
                ++misses;
                a = b;
                continue;
            }
            *out++ = {first + a, first + b, first + c};
            next[a] = c;
            clipped[b] = true;
            --left;
            misses = 0;
            a = c;
        }
    }

private:
    Vec3d area(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        const Vec3d origin = corners_[a].cast<double>();
        return (corners_[b].cast<double>() - origin).cross(corners_[c].cast<double>() - origin);
    }

    /// Positive where the three wind as the polygon does.
    double turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        return area(a, b, c).dot(normal_);
    }

    bool is_ear(const Triangle& ear, const std::vector<bool>& clipped) const {
        const auto blocks = [&](std::uint32_t i) {
            // Where a polygon is cut through to a hole, two corners share a place.
            const auto coincides = [&](std::uint32_t own) { return corners_[own] == corners_[i]; };
            return !clipped[i] && turn(ear[0], ear[1], i) >= 0 && turn(ear[1], ear[2], i) >= 0 &&
                   turn(ear[2], ear[0], i) >= 0 && std::ranges::none_of(ear, coincides);
        };
        return turn(ear[0], ear[1], ear[2]) > 0 && std::ranges::none_of(concave_, blocks);
    }

    const Vec3* corners_;
    std::uint32_t count_;
    Vec3d normal_ = Vec3d::Zero();
    std::vector<std::uint32_t> concave_;
};

} // namespace

void triangulate(const Vec3* positions, std::uint32_t first, std::uint32_t count, Triangle* out) {
    assert(count >= 3);
    if (count > 3) {
        const EarClipper clipper(positions + first, count);
        if (!clipper.is_convex()) {
            clipper.clip(first, out);
            return;
        }
    }
    for (std::uint32_t i = 1; i + 1 < count; ++i) {
        out[i - 1] = {first, first + i, first + i + 1};
    }
}

} // namespace leafwrap
