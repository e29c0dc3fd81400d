#include "habit.hpp"

#include "spread.hpp"

namespace leafwrap::plants {
namespace {

constexpr std::size_t most_samples = 768;
/// With more, a piece that is as large as its crown is all the leaves welded together.
constexpr std::size_t most_card_faces = 256;
/// Along the crown's longest side. A gap between lobes must be about two cells wide to show.
constexpr int cells = 14;
/// Of the occupied cells. With more outside the largest lobe, the crown is several.
constexpr double other_lobes_share = 0.15;
/// Of the cells in the bounds. A ball fills half, and a cone a quarter.
constexpr double trailing_fill = 0.1;
/// Clear height under the crown, against the plant's, below which it stands on the ground.
constexpr double bush_lift = 0.16;
constexpr double named_bush_lift = 0.4;

/// A triangle of the foliage, and the piece that it is from.
struct Sample {
    Box3d triangle;
    Box3d piece;
    double upward = 0;
    bool is_card = false;
};

Box3d placed_triangle(const Item& item, std::uint32_t triangle) {
    const Mesh& mesh = item.model->mesh;
    Box3d box;
    for (const std::uint32_t vertex : mesh.triangles[triangle]) {
        box.extend(item.placed().to_scene * mesh.positions[vertex].cast<double>());
    }
    return box;
}

/// Tighter than Clump::box where the part is turned.
Box3d exact_bounds(const Clump& clump) {
    const Eigen::Matrix3d sizes = clump.item->placed().to_scene.linear().cwiseAbs();
    if (sizes.rowwise().sum().isApprox(sizes.rowwise().maxCoeff(), 1e-6)) {
        return clump.box;
    }
    const Dissection& cut = clump.item->model->cut;
    Box3d bounds;
    for (const std::uint32_t piece : clump.heap.pieces) {
        if (!bounds.contains(clump.item->place(cut.pieces[piece].box()))) {
            for (const std::uint32_t triangle : cut.triangles_of(cut.pieces[piece])) {
                bounds.extend(placed_triangle(*clump.item, triangle));
            }
        }
    }
    return bounds;
}

std::vector<Sample> take_samples(const Clumps& clumps, const Box3d& crown) {
    std::size_t pieces = 0;
    for (const Clump* clump : clumps) {
        pieces += clump->heap.pieces.size();
    }
    const std::size_t count = std::min(pieces, most_samples);
    std::vector<Sample> samples;
    const auto pieces_of = [](const Clump* clump) { return std::span(clump->heap.pieces); };
    visit_spread(clumps, pieces_of, count, pieces, [&](const Clump* clump, std::uint32_t index) {
        const Item& item = *clump->item;
        const Piece& piece = item.model->cut.pieces[index];
        const std::span<const std::uint32_t> triangles = item.model->cut.triangles_of(piece);
        const std::size_t taken = std::min(triangles.size(), most_samples / count);
        const Box3d box = item.place(piece.box());
        const bool is_whole_crown =
            piece.faces > most_card_faces && box.diagonal().norm() > 0.8 * crown.diagonal().norm();
        Sample sample{
            {}, box, std::abs(item.facing(piece).y()), !bodies.has(piece.shape) && !is_whole_crown};
        for (std::size_t next = 0; next < taken; ++next) {
            sample.triangle =
                placed_triangle(item, triangles[spread_index(next, taken, triangles.size())]);
            samples.push_back(sample);
        }
    });
    return samples;
}

template <class Test>
double share_of(const std::vector<Sample>& samples, const Test& test) {
    return static_cast<double>(std::count_if(samples.begin(), samples.end(), test)) /
           static_cast<double>(samples.size());
}

/// Whether the crown is widest low down and narrows to a point.
bool tapers(const std::vector<Sample>& samples, const Box3d& crown) {
    constexpr int bands = 5;
    std::array<Box3d, bands> layers;
    for (const Sample& sample : samples) {
        const double height = (sample.triangle.center().y() - crown.min().y()) / crown.sizes().y();
        layers.at(std::clamp(static_cast<int>(height * bands), 0, bands - 1))
            .extend(sample.triangle.center());
    }
    const auto width = [&](int band) {
        return layers.at(band).isEmpty() ? 0 : width_of(layers.at(band));
    };
    const double base = std::max(width(0), width(1));
    return width(0) > 0.9 * base && width(2) < 0.9 * base && width(3) < 0.72 * base &&
           width(4) < 0.5 * base;
}

/// The height of the ground, if the file shows it: the foot of the trunk, or else an origin.
std::optional<double> ground_under(const Stand& stand, const Box3d& crown) {
    if (!stand.wood.isEmpty()) {
        return stand.wood.min().y();
    }
    for (const double origin : {stand.foliage.front()->pivot().y(), 0.0}) {
        if (std::abs(origin - crown.min().y()) < 0.25 * crown.sizes().y()) {
            return origin;
        }
    }
    return std::nullopt;
}

/// The height at which the crown starts, but for a low branch or two.
double hem_of(const std::vector<Sample>& samples) {
    std::vector<double> heights(samples.size());
    std::transform(samples.begin(), samples.end(), heights.begin(),
                   [](const Sample& sample) { return sample.triangle.min().y(); });
    const auto hem = heights.begin() + static_cast<std::ptrdiff_t>(heights.size() / 50);
    std::nth_element(heights.begin(), hem, heights.end());
    return *hem;
}

Habit habit_of(const Stand& stand, const std::vector<Sample>& samples, const Box3d& crown,
               Words words) {
    const double height = crown.sizes().y();
    const double width = width_of(crown);
    const std::optional<double> ground = ground_under(stand, crown);
    const bool is_herb = words.has(Word::herb);
    const double lift = ground    ? (hem_of(samples) - *ground) / (crown.max().y() - *ground)
                        : is_herb ? 0
                                  : 1;
    const bool is_low = lift < (is_herb ? named_bush_lift : bush_lift);

    const double upright = share_of(
        samples, [](const Sample& sample) { return sample.is_card && sample.upward < 0.4; });
    const double rooted = share_of(samples, [&](const Sample& sample) {
        return sample.is_card && sample.piece.min().y() <= crown.min().y() + 0.2 * height;
    });
    const bool is_carpet = height <= 0.2 * width;
    if (stand.wood.isEmpty() ? (rooted > 0.7 || is_carpet) && (is_low || upright > 0.7)
                             : is_low && rooted > 0.7) {
        return Habit::grass;
    }
    if (height > 0.85 * width && tapers(samples, crown)) {
        return Habit::conifer;
    }
    const bool is_named_tree = words.has(Word::tree) && !is_herb && !stand.wood.isEmpty();
    return is_low && height < 1.5 * width && !is_named_tree ? Habit::bush : Habit::tree;
}

/// Whether the cells that hold foliage make several lobes, or fill little of their bounds.
bool is_broken_up(const std::vector<Sample>& samples, const Box3d& crown) {
    using Cell = Eigen::Array3i;
    const double scale = (cells - 0.01) / crown.sizes().maxCoeff();
    const auto cell_of = [&](const Vec3d& point) -> Cell {
        return ((point - crown.min()) * scale).array().cast<int>().max(0).min(cells - 1);
    };
    // A border of empty cells spares the neighbours a test.
    constexpr int side = cells + 2;
    std::array<bool, std::size_t{side} * side * side> filled{};
    for (const Sample& sample : samples) {
        const Cell low = cell_of(sample.triangle.min()) + 1;
        const Cell high = cell_of(sample.triangle.max()) + 1;
        for (int z = low.z(); z <= high.z(); ++z) {
            for (int y = low.y(); y <= high.y(); ++y) {
                std::fill_n(&filled.at((z * side + y) * side + low.x()), high.x() - low.x() + 1,
                            true);
            }
        }
    }
    std::size_t all = 0;
    std::size_t largest = 0;
    std::vector<int> lobe;
    for (int seed = 0; seed < side * side * side; ++seed) {
        lobe.assign(std::exchange(filled[seed], false) ? 1 : 0, seed);
        for (std::size_t next = 0; next < lobe.size(); ++next) {
            for (int step = 0; step < 27; ++step) {
                const int cell =
                    lobe[next] + ((step / 9 - 1) * side + step / 3 % 3 - 1) * side + step % 3 - 1;
                if (std::exchange(filled[cell], false)) {
                    lobe.push_back(cell);
                }
            }
        }
        all += lobe.size();
        largest = std::max(largest, lobe.size());
    }
    return static_cast<double>(all - largest) > other_lobes_share * static_cast<double>(all) ||
           static_cast<double>(all) < trailing_fill * (cell_of(crown.max()) + 1).prod();
}

bool sprawls(const std::vector<Sample>& samples, const Box3d& crown) {
    const double hanging = share_of(samples, [&](const Sample& sample) {
        return sample.is_card && sample.piece.sizes().y() >
                                     std::max(2 * width_of(sample.piece), 0.08 * crown.sizes().y());
    });
    // Ivy on a wall is thin, and a garland long.
    const Vec3d size = crown.sizes();
    const bool is_thin = std::min(size.x(), size.z()) < 0.15 * size.maxCoeff();
    constexpr std::size_t enough_to_tell = 48;
    return samples.size() >= enough_to_tell &&
           (hanging > 0.4 || is_thin || is_broken_up(samples, crown));
}

} // namespace

void describe_form(const Stand& stand, Words words, Plant& plant) {
    Clumps reference;
    for (const Clump* clump : stand.foliage) {
        if (clump->level() == stand.reference_lod) {
            reference.push_back(clump);
            plant.bounds.extend(exact_bounds(*clump));
        }
    }
    if (plant.bounds.sizes().maxCoeff() > 0) {
        const std::vector<Sample> samples = take_samples(reference, plant.bounds);
        plant.habit = habit_of(stand, samples, plant.bounds, words);
        plant.sprawls = plant.habit != Habit::grass && sprawls(samples, plant.bounds);
    }
}

} // namespace leafwrap::plants
