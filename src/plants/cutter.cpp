#include "cutter.hpp"

#include "leafwrap/geometry/disjoint_sets.hpp"

#include <map>

namespace leafwrap::plants {
namespace {

/// Faces that meet at under 32 degrees are a front and a back. A three-sided twig's meet at 60.
constexpr double fold_cosine = -0.85;
/// Volume over area^1.5, which is 0.094 for a sphere. Below the first, a closed surface is two
/// sides of one sheet. Twisted quads stay within the second, whichever way they are cut.
constexpr double flat_volume = 1e-4;
constexpr double inside_out_volume = -0.01;

std::uint32_t next_corner(std::uint32_t corner) { return corner == 2 ? 0 : corner + 1; }

Piece make_piece(const Box& box, const Form& form, std::size_t faces, std::uint32_t patch) {
    const double length = form.facing.norm();
    const Vec3d facing = length > 0 ? Vec3d(form.facing * (127 / length)) : Vec3d::Zero();
    const auto pack = [&](int axis) { return static_cast<std::int8_t>(facing[axis]); };
    return {.low = box.min(),
            .high = box.max(),
            .area = static_cast<float>(form.area),
            .volume = static_cast<float>(form.volume),
            .first = 0,
            .count = 0,
            .faces = static_cast<std::uint32_t>(faces),
            .patch = patch,
            .packed_facing = {pack(0), pack(1), pack(2)},
            .shape = form.shape};
}

} // namespace

std::span<Piece> Cutter::cut(std::span<std::uint32_t> cluster) {
    pieces_.clear();
    if (cut_card(cluster)) {
        return pieces_;
    }
    load(cluster);
    for (std::uint32_t seed = 0; seed < cluster.size(); ++seed) {
        if (piece_of_[seed] == no_piece && adjacency_.original(seed) == seed &&
            !is_collapsed(triangles_[seed])) {
            grow_piece(seed);
        }
    }
    place_leftovers();
    find_backs(cluster);
    sort_by_piece(cluster);
    return pieces_;
}

Triangle Cutter::welded(std::uint32_t triangle) const {
    const Triangle& corners = mesh_.triangles[triangle];
    return {welded_[corners[0]], welded_[corners[1]], welded_[corners[2]]};
}

/// Most clusters are one quad, which needs no adjacency.
bool Cutter::cut_card(std::span<const std::uint32_t> cluster) {
    if (cluster.size() != 2 || mesh_.slot(cluster[0]) != mesh_.slot(cluster[1])) {
        return false;
    }
    const Triangle first = welded(cluster[0]);
    const Triangle second = welded(cluster[1]);
    for (std::uint32_t corner = 0; corner < 3; ++corner) {
        for (std::uint32_t other = 0; other < 3; ++other) {
            const std::uint32_t after = next_corner(corner);
            if (first[corner] != second[next_corner(other)] || first[after] != second[other]) {
                continue;
            }
            const std::array<std::uint32_t, 4> quad = {first[corner],
                                                       second[next_corner(next_corner(other))],
                                                       first[after], first[next_corner(after)]};
            if (quad[1] == quad[3] || is_collapsed(first) || is_collapsed(second)) {
                return false;
            }
            Box box(mesh_.positions[quad[0]]);
            box.extend(mesh_.positions[quad[1]]).extend(mesh_.positions[quad[2]]);
            box.extend(mesh_.positions[quad[3]]);
            const Vec3d b = position(quad[1]) - position(quad[0]);
            const Vec3d c = position(quad[2]) - position(quad[0]);
            const Vec3d d = position(quad[3]) - position(quad[0]);
            Form form{.area = (b.cross(c).norm() + c.cross(d).norm()) / 2,
                      .facing = c.cross(d - b)};
            form.shape =
                sheet_shape(form.area, b.norm() + (c - b).norm() + (d - c).norm() + d.norm());
            pieces_.push_back(make_piece(box, form, 2, slot_patches_[mesh_.slot(cluster[0])]));
            pieces_.back().count = 2;
            backs_[cluster[0]] = backs_[cluster[1]] = Leaf::open;
            return true;
        }
    }
    return false;
}

void Cutter::load(std::span<const std::uint32_t> cluster) {
    triangles_.resize(cluster.size());
    patches_.resize(cluster.size());
    faces_.resize(cluster.size());
    const Vec3d origin = position(mesh_.triangles[cluster[0]][0]);
    for (std::size_t index = 0; index < cluster.size(); ++index) {
        triangles_[index] = welded(cluster[index]);
        patches_[index] = slot_patches_[mesh_.slot(cluster[index])];
        const Vec3d a = position(triangles_[index][0]) - origin;
        const Vec3d b = position(triangles_[index][1]) - origin;
        const Vec3d c = position(triangles_[index][2]) - origin;
        const Vec3d normal = (b - a).cross(c - a) / 2;
        faces_[index] = {(a + b + c) * (1.0 / 3), normal, normal.norm()};
    }
    adjacency_.build(triangles_, patches_);
    piece_of_.assign(cluster.size(), no_piece);
    flipped_.assign(cluster.size(), 0);
    gaping_.clear();
}

/// Whether two half-edges of one edge run against each other, as on a surface wound alike.
bool Cutter::opposed(std::uint32_t a, std::uint32_t b) const {
    return triangles_[a / 3][a % 3] != triangles_[b / 3][b % 3];
}

bool Cutter::folded(std::uint32_t a, std::uint32_t b) const {
    const Outline::Face& first = faces_[a / 3];
    const Outline::Face& second = faces_[b / 3];
    const double dot = first.normal.dot(second.normal);
    return (opposed(a, b) ? dot : -dot) < fold_cosine * first.area * second.area;
}

std::uint32_t Cutter::beyond(std::uint32_t half_edge) const {
    // Where a sheet has a back of its own, four faces share each inner edge.
    constexpr int most_others = 3;
    std::uint32_t onward = rim;
    std::uint32_t onward_opposed = rim;
    int others = 0;
    int folds = 0;
    for (std::uint32_t other = adjacency_.next_on_edge(half_edge); other != half_edge;
         other = adjacency_.next_on_edge(other)) {
        if (++others > most_others) {
            return joint;
        }
        if (folded(half_edge, other)) {
            ++folds;
        } else {
            onward = other;
            onward_opposed = opposed(half_edge, other) ? other : onward_opposed;
        }
    }
    if (folds == others) {
        return rim;
    }
    if (others > 1) {
        onward = others == most_others && folds == 1 ? onward_opposed : rim;
    }
    return onward != rim && patches_[onward / 3] == patches_[half_edge / 3] ? onward : joint;
}

void Cutter::grow_piece(std::uint32_t seed) {
    const auto number = static_cast<std::uint32_t>(pieces_.size());
    const Vec3d origin = position(triangles_[seed][0]);
    outline_.faces.clear();
    outline_.rim.clear();
    outline_.rim_length = outline_.joint_length = 0;
    Box box;
    bool gaping = false;
    piece_of_[seed] = number;
    for (scratch_.assign(1, seed); !scratch_.empty();) {
        const std::uint32_t triangle = scratch_.back();
        scratch_.pop_back();
        outline_.faces.push_back(faces_[triangle]);
        outline_.faces.back().normal *= flipped_[triangle] != 0 ? -1 : 1;
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
            box.extend(mesh_.positions[triangles_[triangle][corner]]);
            const std::uint32_t half_edge = 3 * triangle + corner;
            const std::uint32_t other = beyond(half_edge);
            if (other == rim || other == joint) {
                const Vec3d from = position(triangles_[triangle][corner]) - origin;
                const Vec3d to = position(triangles_[triangle][next_corner(corner)]) - origin;
                (other == rim ? outline_.rim_length : outline_.joint_length) += (to - from).norm();
                if (other == rim) {
                    outline_.rim.emplace_back((from + to) / 2);
                }
                gaping = gaping || (adjacency_.next_on_edge(half_edge) == half_edge &&
                                    !adjacency_.has_reverse(triangle));
            } else if (piece_of_[other / 3] == no_piece) {
                piece_of_[other / 3] = number;
                flipped_[other / 3] = flipped_[triangle] ^ (opposed(half_edge, other) ? 0 : 1);
                scratch_.push_back(other / 3);
            }
        }
    }
    outline_.diagonal = box.cast<double>().diagonal().norm();
    pieces_.push_back(make_piece(box, classify(outline_), outline_.faces.size(), patches_[seed]));
    gaping_.push_back(gaping);
}

/// Repeats and back faces go with their originals. Collapsed triangles go with a piece of their
/// material, and where there is none they are a card with no area.
void Cutter::place_leftovers() {
    std::map<std::uint32_t, std::uint32_t> piece_of_patch;
    for (std::uint32_t triangle = 0; triangle < triangles_.size(); ++triangle) {
        if (!is_collapsed(triangles_[triangle])) {
            piece_of_[triangle] = piece_of_[adjacency_.original(triangle)];
            continue;
        }
        if (piece_of_patch.empty()) {
            for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece) {
                piece_of_patch.emplace(pieces_[piece].patch, piece);
            }
        }
        const auto [home, is_new] = piece_of_patch.emplace(patches_[triangle], pieces_.size());
        if (is_new) {
            pieces_.push_back(make_piece(Box(), Form{}, 2, patches_[triangle]));
            gaping_.push_back(true);
        }
        Piece& piece = pieces_[piece_of_[triangle] = home->second];
        for (const std::uint32_t vertex : triangles_[triangle]) {
            piece.low = piece.low.cwiseMin(mesh_.positions[vertex]);
            piece.high = piece.high.cwiseMax(mesh_.positions[vertex]);
        }
    }
}

/// A surface hides its back faces if as many of them run each way along every edge, and it is not
/// inside out. Pieces that share an edge are one surface.
void Cutter::find_backs(std::span<const std::uint32_t> cluster) {
    struct Surface {
        bool open = false;
        double area = 0;
        double volume = 0;
    };
    bool settled = true;
    for (std::uint32_t triangle = 0; triangle < cluster.size(); ++triangle) {
        const bool paired = adjacency_.has_reverse(triangle);
        backs_[cluster[triangle]] = paired ? Leaf::paired : Leaf::open;
        settled = settled && (paired || gaping_[piece_of_[triangle]]);
    }
    if (settled) {
        return;
    }
    DisjointSets joined(pieces_.size());
    std::vector<bool> open = gaping_;
    std::vector<bool> seen(3 * cluster.size(), false);
    for (std::uint32_t start = 0; start < seen.size(); ++start) {
        if (adjacency_.original(start / 3) != start / 3 || is_collapsed(triangles_[start / 3])) {
            continue;
        }
        int balance = 0;
        for (std::uint32_t edge = start; !seen[edge]; edge = adjacency_.next_on_edge(edge)) {
            seen[edge] = true;
            joined.join(piece_of_[start / 3], piece_of_[edge / 3]);
            if (!adjacency_.has_reverse(edge / 3)) {
                balance += opposed(start, edge) ? -1 : 1;
            }
        }
        open[piece_of_[start / 3]] = open[piece_of_[start / 3]] || balance != 0;
    }
    std::vector<Surface> surfaces(pieces_.size());
    for (std::uint32_t triangle = 0; triangle < cluster.size(); ++triangle) {
        Surface& surface = surfaces[joined.find(piece_of_[triangle])];
        surface.open = surface.open || open[piece_of_[triangle]];
        if (adjacency_.original(triangle) == triangle && !adjacency_.has_reverse(triangle)) {
            surface.area += faces_[triangle].area;
            surface.volume += faces_[triangle].centre.dot(faces_[triangle].normal) / 3;
        }
    }
    for (std::uint32_t triangle = 0; triangle < cluster.size(); ++triangle) {
        const Surface& surface = surfaces[joined.find(piece_of_[triangle])];
        const double scale = surface.area * std::sqrt(surface.area);
        if (!surface.open && !adjacency_.has_reverse(triangle) &&
            surface.volume >= inside_out_volume * scale) {
            backs_[cluster[triangle]] =
                std::abs(surface.volume) < flat_volume * scale ? Leaf::paired : Leaf::closed;
        }
    }
}

void Cutter::sort_by_piece(std::span<std::uint32_t> cluster) {
    for (const std::uint32_t piece : piece_of_) {
        ++pieces_[piece].count;
    }
    std::uint32_t first = 0;
    for (Piece& piece : pieces_) {
        piece.first = first;
        first += std::exchange(piece.count, 0);
    }
    scratch_.assign(cluster.begin(), cluster.end());
    for (std::size_t index = 0; index < cluster.size(); ++index) {
        Piece& piece = pieces_[piece_of_[index]];
        cluster[piece.first + piece.count++] = scratch_[index];
    }
}

} // namespace leafwrap::plants
