#include "fingerprints.hpp"

#include "leafwrap/core/parallel.hpp"

#include <bit>
#include <numeric>

namespace leafwrap::pipeline {
namespace {

std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 32)) * 0xD6E8FEB86659FD93ULL;
    return bits ^ (bits >> 32);
}

std::uint64_t bits_of(float value) { return std::bit_cast<std::uint32_t>(value + 0.0F); }

/// Text formats may not keep the sign of a zero, so it is not hashed.
std::uint64_t hash_floats(const Array<float>& values) {
    const auto hash_run = [&](std::size_t begin, std::size_t end) {
        Buffer<float> plain(end - begin);
        std::transform(values.begin() + begin, values.begin() + end, plain.begin(),
                       [](float value) { return value + 0.0F; });
        return Digest().add(Array<float>(std::move(plain))).value();
    };
    Digest digest;
    for (const std::uint64_t run : parallel_runs(values.size(), light_grain, hash_run)) {
        digest.add(run);
    }
    return digest.value();
}

} // namespace

std::uint64_t hash_point(const Vec3& point) {
    return mix((bits_of(point.x()) << 32 | bits_of(point.y())) * 0x9E3779B97F4A7C15ULL +
               bits_of(point.z()));
}

std::uint64_t hash_shape(const Array<Vec3>& positions, const Array<Triangle>& triangles) {
    const auto sums = parallel_runs(triangles.size(), light_grain, [&](auto begin, auto end) {
        std::uint64_t sum = 0;
        for (const Triangle& triangle : triangles.slice(begin, end - begin)) {
            sum += mix(hash_point(positions[triangle[0]]) + 3 * hash_point(positions[triangle[1]]) +
                       5 * hash_point(positions[triangle[2]]));
        }
        return sum;
    });
    return std::accumulate(sums.begin(), sums.end(), std::uint64_t{0});
}

std::uint64_t hash_placed(std::uint64_t shape, const Transform& transform) {
    Digest digest;
    for (int column = 0; column < 4; ++column) {
        digest.add(hash_point(transform.affine().col(column).cast<float>()));
    }
    return digest.add(shape).value();
}

std::string normals_digest(const Mesh& mesh) {
    return Digest().add(hash_floats(mesh.normals.values().as<float>())).hex();
}

std::string tangents_digest(const Mesh& mesh) {
    Digest digest;
    for (const Channel<Vec4>& set : mesh.tangent_sets) {
        digest.add(hash_floats(set.values().as<float>()));
    }
    return mesh.tangent_sets.empty() ? "" : digest.hex();
}

std::string channel_digest(const Mesh& mesh, const Target& target) {
    if (target.set >= (target.is_uv() ? mesh.uv_sets.size() : mesh.color_sets.size())) {
        return {};
    }
    if (target.is_uv()) {
        return Digest().add(hash_floats(mesh.uv_sets[target.set].values().as<float>())).hex();
    }
    const Array<Vec4> colors = mesh.color_sets[target.set].values();
    Digest digest;
    for (std::size_t which = 0; which < target.lanes.size(); ++which) {
        Buffer<float> levels(colors.size());
        std::transform(colors.begin(), colors.end(), levels.begin(),
                       [lane = target.lane(which)](const Vec4& color) {
                           return std::round(color[lane] * 255);
                       });
        digest.add(hash_floats(std::move(levels)));
    }
    return digest.hex();
}

std::string twins_digest(std::uint64_t points, std::size_t triangles) {
    return triangles == 0 ? "" : Digest().add(points).add(triangles).hex();
}

std::string baked_digest(const std::vector<MeshRecord>& records, Operation operation) {
    std::uint64_t sum = 0;
    for (const MeshRecord& record : records) {
        if (const auto& work = record.work[operation]) {
            Digest digest;
            digest.add(record.part).add(record.normals).add(record.tangents);
            if (operation == Operation::wrap) {
                digest.add(record.wrapped).add(record.twins).add(record.single_sided);
            }
            for (const Claim& claim : work->claims) {
                digest.add(claim.digest);
            }
            sum += digest.value();
        }
    }
    return Digest().add(sum).hex();
}

} // namespace leafwrap::pipeline
