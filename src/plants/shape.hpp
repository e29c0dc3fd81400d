#pragma once

#include "leafwrap/core/math.hpp"

#include <initializer_list>
#include <vector>

namespace leafwrap::plants {

/// What a connected piece of surface looks like.
enum class Shape : std::uint8_t {
    point,  ///< No area: a camera-facing card.
    sheet,  ///< Open, and facing mostly one way: a card, leaf or frond.
    blade,  ///< A long, narrow sheet: grass, or a strip of bark.
    plate,  ///< Closed, but thin and flat: a leaf with thickness, or a plank.
    tangle, ///< A long rim, and facing every way: leaves welded together, or a torn scan.
    skin,   ///< A sheet whose border goes on into other surface: a cap, or a painted area.
    shell,  ///< Wide open and deep: a cone, bowl or ring.
    tube,   ///< Long and round, straight or branched, with or without caps.
    solid,  ///< Compact, and closed or nearly so.
};
constexpr std::size_t shape_count = 9;

class Shapes {
public:
    constexpr Shapes(std::initializer_list<Shape> shapes = {}) {
        for (const Shape shape : shapes) {
            bits_ |= 1U << static_cast<unsigned>(shape);
        }
    }
    constexpr bool has(Shape shape) const {
        return (bits_ >> static_cast<unsigned>(shape) & 1U) != 0;
    }
    void add(Shape shape) { *this = *this | Shapes{shape}; }
    constexpr Shapes operator|(Shapes other) const {
        other.bits_ |= bits_;
        return other;
    }
    constexpr Shapes operator~() const {
        Shapes rest;
        rest.bits_ = ~bits_;
        return rest;
    }

private:
    unsigned bits_ = 0;
};

constexpr Shapes sheets = {Shape::sheet, Shape::blade};
constexpr Shapes bodies = {Shape::plate, Shape::skin, Shape::shell, Shape::solid};
constexpr Shapes any_shape = ~Shapes{};

/// One piece's surface, wound alike and without its back faces, near the origin.
struct Outline {
    struct Face {
        Vec3d centre;
        /// As long as the face's area.
        Vec3d normal;
        double area = 0;
    };

    std::vector<Face> faces;
    /// The middle of each edge beyond which there is nothing, and their total length.
    std::vector<Vec3d> rim;
    double rim_length = 0;
    /// The length of the edges at which other pieces go on.
    double joint_length = 0;
    double diagonal = 0;
};

struct Form {
    Shape shape = Shape::point;
    double area = 0;
    /// Of what it encloses, with its holes closed toward its centre.
    double volume = 0;
    /// Along the mean normal, up to its sign. Zero if there is none.
    Vec3d facing = Vec3d::Zero();
};

/// The same for any scale, placement and order of faces.
Form classify(const Outline& outline);

/// For an open piece that faces one way.
Shape sheet_shape(double area, double border_length);

} // namespace leafwrap::plants
