#include "pieces.hpp"

#include "cutter.hpp"
#include "leafwrap/core/parallel.hpp"
#include "leafwrap/geometry/disjoint_sets.hpp"
#include "leafwrap/geometry/weld.hpp"

#include <map>

namespace leafwrap::plants {
namespace {

/// Sorts triangles into those that hang together by their corners. Gives the start of each such
/// cluster in `sorted`, and then the end.
Buffer<std::uint32_t> sort_into_clusters(const Mesh& mesh, const Buffer<std::uint32_t>& welded,
                                         Buffer<std::uint32_t>& sorted) {
    DisjointSets vertices(welded);
    for (const Triangle& triangle : mesh.triangles) {
        vertices.join(triangle[0], triangle[1]);
        vertices.join(triangle[0], triangle[2]);
    }
    const Partition clusters = std::move(vertices).finish();
    Buffer<std::uint32_t> starts(clusters.count + std::size_t{2});
    std::fill(starts.begin(), starts.end(), 0);
    for (const Triangle& triangle : mesh.triangles) {
        ++starts[clusters.sets[triangle[0]] + 2];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    sorted.resize(mesh.triangles.size());
    for (std::uint32_t index = 0; index < sorted.size(); ++index) {
        sorted[starts[clusters.sets[mesh.triangles[index][0]] + 1]++] = index;
    }
    // Unused vertices leave empty clusters.
    starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
    return starts;
}

/// Copies of one thick leaf are bent and turned, so that some pass for tubes. They still have as
/// many faces as the rest. Planks and beams all have twelve.
void match_copies(Buffer<Piece>& pieces) {
    constexpr std::uint32_t fewest_faces = 16;
    constexpr std::size_t fewest_plates = 8;
    constexpr std::size_t tubes_a_plate = 4;
    struct Copies {
        std::size_t plates = 0;
        std::vector<Piece*> tubes;
    };
    std::map<std::pair<std::uint32_t, std::uint32_t>, Copies> kinds;
    for (Piece& piece : pieces) {
        if (piece.faces >= fewest_faces && piece.shape == Shape::plate) {
            ++kinds[{piece.patch, piece.faces}].plates;
        } else if (piece.faces >= fewest_faces && piece.shape == Shape::tube) {
            kinds[{piece.patch, piece.faces}].tubes.push_back(&piece);
        }
    }
    for (const auto& kind : kinds) {
        const Copies& copies = kind.second;
        if (copies.plates >= fewest_plates &&
            tubes_a_plate * copies.plates >= copies.tubes.size()) {
            for (Piece* piece : copies.tubes) {
                piece->shape = Shape::plate;
            }
        }
    }
}

} // namespace

void Tally::add(const Piece& piece) {
    add(Tally{1, piece.count, piece.faces, piece.area, double{piece.area} * piece.area,
              piece.box()});
}

void Tally::add(const Tally& other) {
    pieces += other.pieces;
    triangles += other.triangles;
    faces += other.faces;
    area += other.area;
    squared_areas += other.squared_areas;
    box.extend(other.box);
}

Tally Dissection::tally(std::size_t patch, Shapes shapes) const {
    Tally sum;
    for (std::size_t shape = 0; shape < shape_count; ++shape) {
        if (shapes.has(static_cast<Shape>(shape))) {
            sum.add(tallies[patch][shape]);
        }
    }
    return sum;
}

Dissection dissect(const Mesh& mesh, std::span<const std::uint32_t> patches) {
    Dissection result;
    const Buffer<std::uint32_t> welded = weld(mesh.positions);
    const Buffer<std::uint32_t> starts = sort_into_clusters(mesh, welded, result.triangles);
    Buffer<Leaf> backs(mesh.triangles.size());

    // Each cluster's first piece has its place, and the few further ones follow them all.
    result.pieces.resize(starts.size() - 1);
    const auto further = parallel_runs(
        mesh.triangles.size(), light_grain / 2, [&](std::size_t begin, std::size_t end) {
            std::vector<Piece> rest;
            Cutter cutter(mesh, patches, welded, backs);
            auto cluster = static_cast<std::uint32_t>(
                std::lower_bound(starts.begin(), starts.end(), begin) - starts.begin());
            for (; starts[cluster] < end; ++cluster) {
                const std::span<Piece> pieces = cutter.cut(
                    {&result.triangles[starts[cluster]], starts[cluster + 1] - starts[cluster]});
                for (Piece& piece : pieces) {
                    piece.first += starts[cluster];
                }
                result.pieces[cluster] = pieces.front();
                rest.insert(rest.end(), pieces.begin() + 1, pieces.end());
            }
            return rest;
        });
    for (const std::vector<Piece>& rest : further) {
        const std::size_t size = result.pieces.size();
        result.pieces.resize(size + rest.size());
        std::copy(rest.begin(), rest.end(), result.pieces.data() + size);
    }
    match_copies(result.pieces);
    result.backs = std::move(backs);
    result.tallies.resize(*std::max_element(patches.begin(), patches.end()) + std::size_t{1});
    Buffer<std::uint32_t> keys(result.pieces.size());
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const Piece& piece = result.pieces[index];
        result.tallies[piece.patch][static_cast<std::size_t>(piece.shape)].add(piece);
        keys[index] = piece.patch;
    }
    result.by_patch = Groups(keys, result.tallies.size());
    return result;
}

} // namespace leafwrap::plants
