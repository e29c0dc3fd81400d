#pragma once

#include "leafwrap/geometry/paint.hpp"
#include "page_payload.hpp"

#include <map>
#include <tuple>

namespace leafwrap::page {

/// A paint's images, encoded anew from their pixels.
struct Picture {
    int width = 0;
    int height = 0;
    /// A JPEG or PNG file.
    Span color;
    /// A byte for each pixel, if any is a hole.
    std::optional<Span> alpha;
    /// From 0 to 1: the alpha test, and the share of the full-sized image that passes it.
    float cutoff = 0;
    float coverage = 1;
};

struct Finish {
    /// Linear.
    std::array<float, 3> color{};
    std::optional<std::size_t> picture;

    bool operator<(const Finish& other) const {
        return std::tie(color, picture) < std::tie(other.color, other.picture);
    }
};

/// The distinct finishes and pictures of a page.
class Materials {
public:
    /// Larger images are scaled down to `largest_side` pixels.
    Materials(Payload& payload, int largest_side)
        : payload_(payload), largest_side_(largest_side) {}

    /// For the paints that are to be added.
    Painter& painter() { return painter_; }
    /// The index of the finish that has a paint's images, multiplied by `color`.
    std::size_t add(const Paint& paint, const Vec3& color);

    const std::vector<Finish>& finishes() const { return finishes_; }
    const std::vector<Picture>& pictures() const { return pictures_; }

private:
    std::size_t add_picture(const Paint& paint);

    Payload& payload_;
    int largest_side_;
    Painter painter_;
    std::vector<Finish> finishes_;
    std::vector<Picture> pictures_;
    std::map<Finish, std::size_t> finish_index_;
    std::map<std::pair<std::shared_ptr<const Texture>, std::shared_ptr<const Stencil>>, std::size_t>
        picture_index_;
};

} // namespace leafwrap::page
