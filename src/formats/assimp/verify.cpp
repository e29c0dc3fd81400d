#include "leafwrap/core/error.hpp"
#include "leafwrap/core/parallel.hpp"
#include "leafwrap/formats/open.hpp"
#include "protocol.hpp"
#include "reach.hpp"

#include <nanoflann.hpp>

namespace leafwrap {
namespace assimp {
namespace {

/// Of the largest coordinate. Text formats round, and Assimp's parser is not exact.
constexpr float position_tolerance = 2e-5F;
/// A little over what eight-bit normals are rounded by.
constexpr float normal_tolerance = radians(1);

/// A vertex: its position, then its unit normal, each in units of its tolerance.
using Sample = Eigen::Matrix<float, 6, 1>;

/// Vertices with no direction in their normal are left out: importers treat them as they like.
void add_sample(std::vector<Sample>& samples, const Vec3& position, const Vec3& normal) {
    const Vec3 unit = unit_or(normal, Vec3::Zero());
    if (!unit.isZero() && position.allFinite()) {
        samples.emplace_back() << position, unit / normal_tolerance;
    }
}

void add_drawn(std::vector<Sample>& samples, const Mesh& mesh, const Transform& transform) {
    const Array<Vec3> normals = mesh.normals.values();
    const Eigen::Matrix3d normal_matrix = transform.linear().inverse().transpose();
    std::vector<bool> seen(normals.size());
    for (const std::uint32_t vertex : mesh.triangles.as<std::uint32_t>()) {
        if (!normals.empty() && !seen[vertex]) {
            seen[vertex] = true;
            add_sample(samples, (transform * mesh.positions[vertex].cast<double>()).cast<float>(),
                       (normal_matrix * normals[vertex].cast<double>()).normalized().cast<float>());
        }
    }
}

/// Patched formats are compared in object space, which no importer has its own view of.
std::vector<Sample> baked_samples(const Scene& baked, bool object_space) {
    std::vector<Sample> samples;
    std::vector<bool> seen(baked.meshes.size());
    for (const Part& part : baked.parts) {
        if (!object_space || !seen[part.mesh]) {
            seen[part.mesh] = true;
            add_drawn(samples, baked.meshes[part.mesh],
                      object_space ? Transform::Identity() : part.to_scene);
        }
    }
    return samples;
}

/// Finds samples by their first `Axes` numbers.
template <int Axes>
class SampleIndex {
public:
    explicit SampleIndex(const std::vector<Sample>& samples)
        : cloud_{samples}, tree_(Axes, cloud_) {}

    bool has_near(const Sample& sample) const {
        FirstHit hit;
        tree_.findNeighbors(hit, sample.data(), {});
        return hit.found;
    }

private:
    struct Cloud {
        const std::vector<Sample>& samples;

        std::size_t kdtree_get_point_count() const { return samples.size(); }
        float kdtree_get_pt(std::size_t index, std::size_t axis) const {
            return samples[index][static_cast<int>(axis)];
        }
        template <class Bounds>
        bool kdtree_get_bbox(Bounds& /*bounds*/) const {
            return false;
        }
    };

    /// Ends the search at once, so that many vertices in one place cost no more than one.
    struct FirstHit {
        using DistanceType = float;
        using IndexType = std::uint32_t;
        bool found = false;

        bool addPoint(float /*squared*/, std::uint32_t /*index*/) {
            found = true;
            return false;
        }
        static float worstDist() { return 1; }
        static bool full() { return true; }
        static void sort() {}
    };

    Cloud cloud_;
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, Axes>
        tree_;
};

/// The samples with none near them among `others`.
template <int Axes>
std::vector<Sample> unmatched(const std::vector<Sample>& samples,
                              const std::vector<Sample>& others) {
    if (samples.empty() || others.empty()) {
        return samples;
    }
    const SampleIndex<Axes> index(others);
    std::vector<std::uint8_t> matched(samples.size());
    parallel_each(samples.size(), light_grain,
                  [&](std::size_t i) { matched[i] = index.has_near(samples[i]) ? 1 : 0; });
    std::vector<Sample> rest;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (matched[i] == 0) {
            rest.push_back(samples[i]);
        }
    }
    return rest;
}

/// Assimp splits, joins and reorders vertices, so each baked one is looked for by its value.
Verification compare(std::vector<Sample> baked, std::vector<Sample> read) {
    float largest = std::numeric_limits<float>::epsilon();
    for (const Sample& sample : baked) {
        largest = std::max(largest, sample.head<3>().cwiseAbs().maxCoeff());
    }
    for (std::vector<Sample>* samples : {&baked, &read}) {
        for (Sample& sample : *samples) {
            sample.head<3>() /= position_tolerance * largest;
        }
    }
    const std::vector<Sample> missed = unmatched<6>(baked, read);
    const std::size_t unseen = unmatched<3>(missed, read).size();
    using enum Verification::Outcome;
    if (missed.size() > unseen) {
        return {differs, fmt::format("Assimp reads other normals than were baked at {} of {} "
                                     "vertices; check the file in your engine, baked without "
                                     "--verify, and report this",
                                     missed.size() - unseen, baked.size())};
    }
    if (unseen > 0) {
        return {unreadable, fmt::format("not fully verified: Assimp does not load {} of its {} "
                                        "normals; the others are as baked",
                                        unseen, baked.size())};
    }
    return {agrees, fmt::format("verified: Assimp reads all {} normals as baked", baked.size())};
}

/// Assimp takes quantized and meshopt data for floats, with no error.
bool has_packed_gltf_data(const ModelFile& model) {
    if (!is_gltf(extension_of(model))) {
        return false;
    }
    const Bytes bytes = platform::read_file(model.path);
    return as_text(bytes).find("\"KHR_mesh_quantization\"") != std::string_view::npos ||
           as_text(bytes).find("_meshopt_compression\"") != std::string_view::npos;
}

Verification cannot_verify(std::string_view cause) {
    return {Verification::Outcome::unreadable, fmt::format("not verified: {}", cause)};
}

} // namespace
} // namespace assimp

Verification verify_with_assimp(const ModelFile& written, const Scene& baked) {
    using namespace assimp;
    const std::string extension = extension_of(written);
    if (!assimp_reads(extension)) {
        return cannot_verify(fmt::format("Assimp cannot read a {} file", extension));
    }
    if (has_packed_gltf_data(written)) {
        return cannot_verify("Assimp cannot read quantized or meshopt-compressed glTF");
    }
    Reply reply;
    try {
        reply = ask_child({.input = written});
    } catch (const Error& error) {
        const std::string_view message = error.what();
        return cannot_verify(message.substr(0, message.rfind(';')));
    }
    std::vector<Sample> read;
    for (const Mesh& mesh : reply.meshes) {
        const Array<Vec3> normals = mesh.normals.values();
        for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
            add_sample(read, mesh.positions[vertex], normals[vertex]);
        }
    }
    return compare(baked_samples(baked, is_patched(extension)), std::move(read));
}

} // namespace leafwrap
