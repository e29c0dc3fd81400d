#include "mesh_reader.hpp"

#include "layers.hpp"
#include "leafwrap/core/parallel.hpp"
#include "leafwrap/formats/polygon.hpp"

#include <numeric>

namespace leafwrap::fbx {
namespace {

Array<Vec3> corner_positions(const Array<double>& points, const Polygons& polygons) {
    Buffer<Vec3> positions(polygons.corners.size());
    parallel_each(positions.size(), light_grain, [&](std::size_t corner) {
        const std::size_t point = polygons.point(corner);
        positions[corner] = Eigen::Map<const Vec3d>(&points[3 * point]).cast<float>();
    });
    return positions;
}

/// Each polygon's entry of the material layer. Empty, or just one, where all are alike.
Array<std::int32_t> polygon_materials(const Record& geometry, const Polygons& polygons) {
    const Record& element = geometry["LayerElementMaterial"];
    const Array<std::int32_t> entries = read_integers(element["Materials"].array());
    const Mapping mapping = mapping_of(element);
    if (mapping == Mapping::corner && entries.size() >= polygons.corners.size()) {
        Buffer<std::int32_t> firsts(polygons.count());
        for (std::size_t polygon = 0; polygon < firsts.size(); ++polygon) {
            firsts[polygon] = entries[polygons.starts[polygon]];
        }
        return firsts;
    }
    return mapping == Mapping::polygon || entries.empty() ? entries : entries.slice(0, 1);
}

void add_triangles(MeshSource& source, const Array<std::int32_t>& materials,
                   std::size_t material_count) {
    const Polygons& polygons = source.polygons;
    const auto slot_of = [&](std::size_t polygon) -> std::uint32_t {
        const auto slot =
            static_cast<std::uint32_t>(materials[std::min(polygon, materials.size() - 1)]);
        return slot < material_count ? slot : 0;
    };
    for (std::size_t polygon = 0; polygon < std::min(materials.size(), polygons.count());
         ++polygon) {
        source.slot_count = std::max(source.slot_count, slot_of(polygon) + 1);
    }

    std::vector<std::size_t> run_ends =
        parallel_runs(polygons.count(), light_grain, [&](std::size_t begin, std::size_t end) {
            std::size_t count = 0;
            for (std::size_t polygon = begin; polygon < end; ++polygon) {
                count += polygons.triangle_count(polygon);
            }
            return count;
        });
    std::partial_sum(run_ends.begin(), run_ends.end(), run_ends.begin());
    Buffer<Triangle> triangles(run_ends.empty() ? 0 : run_ends.back());
    Buffer<std::uint32_t> slots(source.slot_count > 1 ? triangles.size() : 0);
    parallel_for(polygons.count(), light_grain, [&](std::size_t begin, std::size_t end) {
        std::size_t next = begin == 0 ? 0 : run_ends[begin / light_grain - 1];
        for (std::size_t polygon = begin; polygon < end; ++polygon) {
            const std::uint32_t count = polygons.triangle_count(polygon);
            if (count > 0) {
                triangulate(source.mesh.positions.data(), polygons.starts[polygon], count + 2,
                            &triangles[next]);
            }
            if (!slots.empty()) {
                std::fill_n(slots.data() + next, count, slot_of(polygon));
            }
            next += count;
        }
    });
    source.mesh.triangles = std::move(triangles);
    source.mesh.slots = std::move(slots);
}

/// A vector at each corner along which V grows. Zero with no such UV set.
Array<Vec3> v_directions(const Mesh& mesh, std::size_t set) {
    Buffer<Vec3> directions(mesh.positions.size(), Vec3::Zero());
    if (set >= mesh.uv_sets.size()) {
        return directions;
    }
    const Array<Vec2> uvs = mesh.uv_sets[set].values();
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec2 to_b = uvs[b] - uvs[a];
        const Vec2 to_c = uvs[c] - uvs[a];
        const float uv_area = to_b.x() * to_c.y() - to_c.x() * to_b.y();
        directions[a] = directions[b] = directions[c] =
            uv_area * (to_b.x() * (mesh.positions[c] - mesh.positions[a]) -
                       to_c.x() * (mesh.positions[b] - mesh.positions[a]));
    }
    return directions;
}

/// The sign comes from the binormals, or where a file has none, from the UVs.
Array<Vec4> read_tangents(const Record& geometry, const Mesh& mesh, const Polygons& polygons,
                          std::size_t set) {
    const Record& element = *geometry.all(tangent_layer.element)[set];
    const Record* paired = find_element(geometry, binormal_layer, index_of(element));
    const Array<Vec3> tangents = read_corners<float>(element, tangent_layer, polygons).as<Vec3>();
    const Array<Vec3> normals = normals_or_facing(mesh);
    const Array<Vec3> binormals =
        paired != nullptr && has_values(*paired, binormal_layer)
            ? read_corners<float>(*paired, binormal_layer, polygons).as<Vec3>()
            : v_directions(mesh, set);
    Buffer<Vec4> signed_tangents(tangents.size());
    parallel_each(tangents.size(), light_grain, [&](std::size_t i) {
        const bool mirrored = normals[i].cross(tangents[i]).dot(binormals[i]) < 0;
        signed_tangents[i] << tangents[i], mirrored ? -1.0F : 1.0F;
    });
    return signed_tangents;
}

template <class T>
std::vector<Channel<T>> channels_of(const std::shared_ptr<const Record>& geometry,
                                    const LayerKind& kind, const Polygons& polygons) {
    std::vector<Channel<T>> channels;
    for (const Record* element : geometry->all(kind.element)) {
        channels.emplace_back(
            [held = std::shared_ptr<const Record>(geometry, element), kind, polygons] {
                return read_corners<float>(*held, kind, polygons).template as<T>();
            },
            (*element)["Name"].text());
    }
    return channels;
}

void add_channels(MeshSource& source, const std::shared_ptr<const Record>& geometry) {
    Mesh& mesh = source.mesh;
    if (has_values((*geometry)[normal_layer.element], normal_layer)) {
        mesh.normals = channels_of<Vec3>(geometry, normal_layer, source.polygons).front();
    }
    mesh.uv_sets = channels_of<Vec2>(geometry, uv_layer, source.polygons);
    mesh.color_sets = channels_of<Vec4>(geometry, color_layer, source.polygons);

    const std::vector<const Record*> elements = geometry->all(tangent_layer.element);
    const auto without_tangents = std::make_shared<const MeshSource>(source);
    for (std::size_t set = 0; set < elements.size() && has_values(*elements[set], tangent_layer);
         ++set) {
        mesh.tangent_sets.emplace_back(
            [geometry, held = without_tangents, set] {
                return read_tangents(*geometry, held->mesh, held->polygons, set);
            },
            (*elements[set])["Name"].text());
    }
}

} // namespace

MeshSource read_mesh(const std::shared_ptr<const Record>& geometry, std::size_t material_count) {
    MeshSource source;
    Array<double> points;
    Array<std::int32_t> materials;
    parallel_invoke({[&] { points = read_doubles((*geometry)["Vertices"].array()); },
                     [&] {
                         source.polygons = read_polygons(*geometry);
                         materials = polygon_materials(*geometry, source.polygons);
                     }});
    source.mesh.positions = corner_positions(points, source.polygons);
    add_triangles(source, materials, material_count);
    add_channels(source, geometry);
    return source;
}

Array<Vec3> normals_or_facing(const Mesh& mesh) {
    if (mesh.normals.present()) {
        return mesh.normals.values();
    }
    Buffer<Vec3> facing(mesh.positions.size(), up());
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec3 corner = mesh.positions[a];
        facing[a] = facing[b] = facing[c] =
            unit_or((mesh.positions[b] - corner).cross(mesh.positions[c] - corner), up());
    }
    return facing;
}

} // namespace leafwrap::fbx
