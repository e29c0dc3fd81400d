#include "formats/assimp/models.hpp"

#include "leafwrap/formats/open.hpp"
#include "support/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace leafwrap::test {
namespace {

template <class T>
T value_at(const std::vector<Channel<T>>& sets, std::size_t set, std::size_t vertex) {
    return set < sets.size() ? sets[set].values()[vertex] : T::Zero();
}

std::string extension_of(const std::string& name) { return name.substr(name.rfind('.')); }

} // namespace

Scene placed_tree() {
    Scene scene = random_tree(1, 30);
    Mesh& leaves = scene.meshes[1];
    Random random(2);
    Buffer<Vec4> tangents;
    Buffer<Vec2> wind;
    Buffer<Vec4> colors;
    for (const Vec3& normal : leaves.normals.values()) {
        const Vec3 tangent = normal.unitOrthogonal();
        tangents.push_back({tangent.x(), tangent.y(), tangent.z(), normal.x() < 0 ? -1.0F : 1.0F});
        wind.push_back({random.between(-4, 4), random.between(0, 1)});
        colors.push_back({random.between(0, 1), random.between(0, 1), 0.5F, 1});
    }
    leaves.tangent_sets.emplace_back(std::move(tangents));
    leaves.uv_sets.emplace_back(std::move(wind));
    leaves.color_sets.emplace_back(std::move(colors));
    scene.parts[1].to_scene = Eigen::Translation3d(1, 2, 3) *
                              Eigen::AngleAxisd(1, Vec3d(1, 2, 2) / 3) *
                              Eigen::Scaling(-1.0, 2.0, 0.5);
    return scene;
}

std::string collada_card(const std::string& texture) {
    return fmt::format(R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_images><image id="picture"><init_from>{}</init_from></image></library_images>
<library_effects><effect id="effect"><profile_COMMON><technique sid="common"><lambert>
<diffuse><texture texture="picture" texcoord="uv"/></diffuse>
<transparent opaque="A_ONE"><texture texture="picture" texcoord="uv"/></transparent>
</lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m" name="Frond"><instance_effect url="#effect"/></material>
</library_materials>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="pa" count="12">0 0 0 100 0 0 100 0 200 0 0 200</float_array>
<technique_common><accessor source="#pa" count="4" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<polylist material="s" count="1"><input semantic="VERTEX" source="#v" offset="0"/>
<vcount>4</vcount><p>0 1 2 3</p></polylist></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene"><node id="node-1" name="Fern_LOD0">
<instance_geometry url="#g"><bind_material><technique_common>
<instance_material symbol="s" target="#m"/></technique_common></bind_material></instance_geometry>
</node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>)",
                       texture);
}

std::unique_ptr<Document> convert(const Scratch& scratch, const std::string& name,
                                  const std::string& extension) {
    return read_with_assimp({{scratch / name, scratch.path()}, extension, "converted"});
}

void save(const Scratch& scratch, const std::string& name, const Document& document,
          const Edits& edits) {
    const Written written =
        document.write(edits, {.extension = extension_of(name),
                               .name_buffer = [](const Rope&) { return "a.bin"; }});
    scratch.write(name, as_text(flatten(written.content)));
    if (!written.buffer_name.empty()) {
        scratch.write(written.buffer_name, as_text(flatten(written.buffer)));
    }
}

Scene load(const Scratch& scratch, const std::string& name) {
    if (!is_patched(extension_of(name))) {
        return convert(scratch, name, ".glb")->scene();
    }
    const auto read = [&](const std::string& path) { return to_bytes(scratch.read(path)); };
    return open_document(read(name), extension_of(name), read)->scene();
}

std::vector<Corner> corners_of(const Scene& scene) {
    std::vector<Corner> corners;
    for (const Part& part : scene.parts) {
        const Mesh& mesh = scene.meshes[part.mesh];
        const Eigen::Affine3f place = part.to_scene.cast<float>();
        const Eigen::Matrix3f turn = place.linear().inverse().transpose();
        for (const Triangle& triangle : mesh.triangles) {
            const Vec3& origin = mesh.positions[triangle[0]];
            const Vec3 facing =
                (mesh.positions[triangle[1]] - origin).cross(mesh.positions[triangle[2]] - origin);
            for (const std::uint32_t i : triangle) {
                const Vec3 normal =
                    mesh.normals.present() ? mesh.normals.values()[i] : Vec3::Zero();
                Corner corner{place * mesh.positions[i],
                              (turn * facing).normalized(),
                              (turn * normal).normalized(),
                              value_at(mesh.tangent_sets, 0, i),
                              {value_at(mesh.uv_sets, 0, i), value_at(mesh.uv_sets, 1, i)},
                              value_at(mesh.color_sets, 0, i)};
                for (std::size_t set = 0; set < std::min<std::size_t>(2, mesh.uv_sets.size());
                     ++set) {
                    float& v = corner.uvs[set].y();
                    v = scene.format.v_points_down ? 1 - v : v;
                }
                corners.push_back(corner);
            }
        }
    }
    return corners;
}

const Corner& nearest(const std::vector<Corner>& corners, const Corner& to) {
    const auto distance = [&](const Corner& corner) {
        return (corner.position - to.position).norm() + 0.01F * (corner.facing - to.facing).norm();
    };
    return *std::min_element(corners.begin(), corners.end(), [&](const auto& a, const auto& b) {
        return distance(a) < distance(b);
    });
}

} // namespace leafwrap::test
