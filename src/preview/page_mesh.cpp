#include "page_mesh.hpp"

#include "appearance.hpp"
#include "leafwrap/geometry/bounds.hpp"
#include "leafwrap/geometry/octahedral.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace leafwrap::page {
namespace {

/// Steps across a mesh: 4 mm in a kilometre.
constexpr double position_steps = 1 << 18;
/// An eighth of a texel of the largest picture.
constexpr double uv_step = 1.0 / 8192;
/// About a tenth of a degree.
constexpr double direction_step = 1.0 / 2048;
constexpr double color_step = 1.0 / 255;

/// x, y, z, u, v.
constexpr std::size_t point_width = 5;

/// One channel's quantized values, a row for each of a mesh's vertices.
struct Stream {
    std::string name;
    double step = 1;
    Rows rows;
};

/// A mesh's triangles sorted into runs.
struct Drawing {
    const Mesh* mesh = nullptr;
    std::vector<Run> runs;
    /// One for each run.
    std::vector<Paint> paints;
    /// Three vertices for each triangle, run after run.
    Buffer<std::uint32_t> corners;
    std::vector<Stream> streams;
};

/// Distinct rows in order of first use, and which of them each original row is.
struct Welded {
    Rows rows;
    Buffer<unsigned> indices;
};

Welded weld_rows(const Rows& rows) {
    const std::size_t count = rows.count();
    const std::size_t row_bytes = rows.width * sizeof(std::int32_t);
    Welded welded{.rows = {.width = rows.width}, .indices = Buffer<unsigned>(count)};
    const std::size_t distinct = meshopt_generateVertexRemap(welded.indices.data(), nullptr, count,
                                                             rows.values.data(), count, row_bytes);
    welded.rows.values.resize(distinct * rows.width);
    meshopt_remapVertexBuffer(welded.rows.values.data(), rows.values.data(), count, row_bytes,
                              welded.indices.data());
    return welded;
}

template <class Vector>
void append_quantized(Rows& rows, const Vector& vector, double step) {
    for (Eigen::Index axis = 0; axis < vector.size(); ++axis) {
        rows.values.push_back(quantize(vector[axis], step));
    }
}

/// Adds a stream of `convert(value)`, unless there are no values.
template <class T, class Convert>
void add_stream(std::vector<Stream>& streams, const char* name, const Array<T>& values, double step,
                const Convert& convert) {
    if (values.empty()) {
        return;
    }
    Rows rows{.width = static_cast<std::size_t>(convert(values[0]).size())};
    for (const T& value : values) {
        append_quantized(rows, convert(value), step);
    }
    streams.push_back({name, step, std::move(rows)});
}

/// The pairs go to the page as they are stored, for the shipped shader code to decode.
void add_baked_streams(std::vector<Stream>& streams, const Subject& subject,
                       const Subject::Label& label, const Mesh& mesh) {
    bool needs_tangents = false;
    for (const auto& [name, packed] : {std::pair("wrapped", find_packed(subject, "wrapped")),
                                       std::pair("outline", outline_channel(subject))}) {
        if (packed != nullptr) {
            const Array<Vec2> pairs = stored_pairs(label, mesh, *packed);
            add_stream(streams, name, pairs, direction_step, std::identity());
            needs_tangents = needs_tangents || (packed->tangent_space && !pairs.empty());
        }
    }
    if (needs_tangents) {
        add_stream(streams, "tangents", set_values(mesh.tangent_sets, 0), direction_step,
                   std::identity());
    }
    const int channel = subject.occlusion.value_or(OcclusionChannel()).channel;
    add_stream(streams, "occlusion", occlusion_colors(subject, label, mesh), color_step,
               [&](const Vec4& color) { return color.segment<1>(channel); });
}

Drawing arrange(const Subject& subject, const Exhibit::Piece& piece, bool baked,
                Materials& materials) {
    const Subject::File& file = subject.files[piece.file];
    const Subject::Label& label = file.labels[piece.part];
    const Scene& scene = scene_of(subject, piece, baked);
    const Part& part = scene.parts[piece.part];
    const Mesh& mesh = scene.meshes[part.mesh];

    // Foliage goes last in both versions, so that the rest is alike in them and is stored once.
    std::map<std::pair<bool, std::uint32_t>, std::vector<Triangle>> groups;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        groups[{is_foliage(label, triangle), mesh.slot(triangle)}].push_back(
            mesh.triangles[triangle]);
    }
    Drawing drawing{.mesh = &mesh};
    for (const auto& [key, triangles] : groups) {
        const auto [foliage, slot] = key;
        const Material& material = scene.materials[part.materials[slot]];
        const Paint& paint =
            drawing.paints.emplace_back(materials.painter().paint(file.before, mesh, material));
        const Vec3 own = material.color.head<3>();
        const Vec3 color = paint.color_image() ? own : plain_color(own, label, foliage);
        drawing.runs.push_back(
            {.first = drawing.corners.size() / 3,
             .count = triangles.size(),
             .material = materials.add(paint, color),
             .role = foliage ? "foliage" : label.role,
             .two_sided = material.double_sided || !scene.format.states_sidedness});
        for (const Triangle& triangle : triangles) {
            drawing.corners.insert(drawing.corners.end(), triangle.begin(), triangle.end());
        }
    }

    add_stream(drawing.streams, "normals", shading_normals(mesh), direction_step,
               octahedral_encode);
    if (baked) {
        add_baked_streams(drawing.streams, subject, label, mesh);
    }
    add_stream(drawing.streams, "tints", tints(subject, piece, baked), color_step,
               [](const Vec4& color) { return color.head<3>(); });
    return drawing;
}

/// Appends each corner's position and its place in its run's picture.
void append_points(Rows& points, const Drawing& drawing, const Vec3d& origin, double step) {
    for (std::size_t index = 0; index < drawing.runs.size(); ++index) {
        const Run& run = drawing.runs[index];
        const Paint& paint = drawing.paints[index];
        for (const std::uint32_t vertex :
             std::span(drawing.corners).subspan(3 * run.first, 3 * run.count)) {
            append_quantized(points, Vec3d(drawing.mesh->positions[vertex].cast<double>() - origin),
                             step);
            append_quantized(points, paint.has_images() ? paint.image_place(vertex) : Vec2(0, 0),
                             uv_step);
        }
    }
}

Table add_triangles(std::span<const unsigned> corners, Payload& payload) {
    return payload.add_table({3, {corners.begin(), corners.end()}}, 0, 3, 1);
}

/// `points` has each corner's row among the shared positions and UVs.
Version encode_version(const Drawing& drawing, std::span<const unsigned> points, Payload& payload) {
    Rows corners{.width = 1};
    for (const Stream& stream : drawing.streams) {
        corners.width += stream.rows.width;
    }
    corners.values.reserve(corners.width * points.size());
    for (std::size_t corner = 0; corner < points.size(); ++corner) {
        corners.values.push_back(static_cast<std::int32_t>(points[corner]));
        for (const Stream& stream : drawing.streams) {
            const Rows& rows = stream.rows;
            std::copy_n(&rows.values[drawing.corners[corner] * rows.width], rows.width,
                        std::back_inserter(corners.values));
        }
    }

    const Welded vertices = weld_rows(corners);
    Version version{.runs = drawing.runs};
    version.tables["triangles"] = add_triangles(vertices.indices, payload);
    version.tables["points"] = payload.add_table(vertices.rows, 0, 1, 1);
    std::size_t column = 1;
    for (const Stream& stream : drawing.streams) {
        version.tables[stream.name] =
            payload.add_table(vertices.rows, column, stream.rows.width, stream.step);
        column += stream.rows.width;
    }
    return version;
}

double position_step(const Box3d& bounds) {
    const double extent = bounds.sizes().maxCoeff();
    return extent > 0 ? extent / position_steps : 1;
}

} // namespace

const PackedChannel* outline_channel(const Subject& subject) {
    const PackedChannel* outline = find_packed(subject, "outline");
    return outline != nullptr ? outline : find_packed(subject, "smooth");
}

PageMesh encode_mesh(const Subject& subject, const Exhibit::Piece& piece, Materials& materials,
                     Payload& payload) {
    const Drawing before = arrange(subject, piece, false, materials);
    const Drawing after = arrange(subject, piece, true, materials);
    const Box3d bounds = bounds_of(before.mesh->positions).cast<double>();
    const double step = position_step(bounds);

    Rows corners{.width = point_width};
    corners.values.reserve(point_width * (before.corners.size() + after.corners.size()));
    append_points(corners, before, bounds.center(), step);
    append_points(corners, after, bounds.center(), step);
    const Welded points = weld_rows(corners);
    const std::span<const unsigned> indices = points.indices;
    return {.origin = bounds.center(),
            .positions = payload.add_table(points.rows, 0, 3, step),
            .uvs = payload.add_table(points.rows, 3, 2, uv_step),
            .before = encode_version(before, indices.first(before.corners.size()), payload),
            .after = encode_version(after, indices.last(after.corners.size()), payload)};
}

std::map<std::string, Table> encode_proxy(const Surface& proxy, const Vec3d& origin,
                                          Payload& payload) {
    // Normals only aim the missed rays.
    constexpr double coarse_direction_step = 1.0 / 32;
    Box3d reach = bounds_of(proxy).cast<double>();
    const double step = position_step(reach.extend(origin));
    Rows vertices{.width = 6};
    for (std::size_t vertex = 0; vertex < proxy.positions.size(); ++vertex) {
        append_quantized(vertices, Vec3d(proxy.positions[vertex].cast<double>() - origin), step);
        append_quantized(vertices, proxy.normals[vertex], coarse_direction_step);
    }
    std::vector<unsigned> corners;
    for (const Triangle& triangle : proxy.triangles) {
        corners.insert(corners.end(), triangle.begin(), triangle.end());
    }
    return {{"positions", payload.add_table(vertices, 0, 3, step)},
            {"normals", payload.add_table(vertices, 3, 3, coarse_direction_step)},
            {"triangles", add_triangles(corners, payload)}};
}

} // namespace leafwrap::page
