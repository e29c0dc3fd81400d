// Taubin, "A signal processing approach to fair surface design", SIGGRAPH 1995.
#include "leafwrap/stages/taubin.hpp"

#include "leafwrap/core/error.hpp"

#include <algorithm>

namespace leafwrap {

void validate(const TaubinOptions& options) {
    const double lambda = options.lambda;
    const double mu = options.mu;
    if (lambda <= 0 || -mu <= lambda) {
        fail(Error::Kind::usage,
             "smoothing needs 0 < lambda < -mu; try --taubin-lambda 0.5 --taubin-mu -0.53");
    }
    // The gain of one round, for a wave of frequency k from 0 to 2.
    const auto gain = [&](double k) { return (1 - lambda * k) * (1 - mu * k); };
    constexpr double most_growth = 1.1;
    const double peak = gain(std::min((1 / lambda + 1 / mu) / 2, 2.0));
    if (std::abs(gain(2)) >= 1 || std::pow(peak, options.rounds) > most_growth) {
        fail(Error::Kind::usage,
             "--taubin-lambda {} and --taubin-mu {} would make the proxy grow over {} rounds; "
             "try 0.5 and -0.53, or fewer --taubin-rounds",
             options.lambda, options.mu, options.rounds);
    }
}

std::vector<Vec3> laplacian_pass(const std::vector<Vec3>& positions, const Neighbours& neighbours,
                                 float factor, std::span<const std::uint32_t> pinned) {
    std::vector<Vec3> moved = positions;
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        const auto around = neighbours.of(vertex);
        if (!around.empty()) {
            Vec3 sum = Vec3::Zero();
            for (const std::uint32_t neighbour : around) {
                sum += positions[neighbour];
            }
            moved[vertex] += factor * (sum / static_cast<float>(around.size()) - positions[vertex]);
        }
    }
    for (const std::uint32_t vertex : pinned) {
        moved[vertex] = positions[vertex];
    }
    return moved;
}

void taubin_smooth(Surface& surface, const TaubinOptions& options,
                   std::span<const std::uint32_t> pinned) {
    const Neighbours neighbours(surface.positions.size(), surface.triangles);
    for (int round = 0; round < options.rounds; ++round) {
        surface.positions = laplacian_pass(surface.positions, neighbours, options.lambda, pinned);
        surface.positions = laplacian_pass(surface.positions, neighbours, options.mu, pinned);
    }
    recompute_normals(surface);
}

} // namespace leafwrap
