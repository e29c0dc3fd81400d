#include "pipeline/baking.hpp"

#include "leafwrap/core/digest.hpp"
#include "leafwrap/pipeline/option_table.hpp"

namespace leafwrap::test {

Options options_from(const Flags& flags) {
    Options options;
    const auto table = option_table();
    for (const auto& flag : flags) {
        const auto spec = std::find_if(table.begin(), table.end(), [&](const OptionSpec& known) {
            return known.name == flag.first;
        });
        if (spec == table.end()) {
            throw std::invalid_argument(flag.first);
        }
        spec->set(options, flag.second);
    }
    return options;
}

BakeResult bake_scene(const Scene& scene, const Flags& flags, Operation operation) {
    return bake({{{.name = "plant.glb", .scene = scene}}}, operation, options_from(flags));
}

Scene baked(const Scene& scene, const Flags& flags, Operation operation) {
    return apply(scene, bake_scene(scene, flags, operation).files[0].edits);
}

Array<Vec3> scene_normals(const Scene& scene, std::size_t part) {
    const Eigen::Matrix3d to_scene = scene.parts[part].to_scene.linear().inverse().transpose();
    Buffer<Vec3> normals;
    for (const Vec3& normal : scene.meshes[scene.parts[part].mesh].normals.values()) {
        normals.emplace_back((to_scene * normal.cast<double>()).normalized().cast<float>());
    }
    return normals;
}

std::string content_digest(const Scene& scene) {
    Digest digest;
    const auto add_sets = [&](const auto& sets) {
        digest.add(sets.size());
        for (const auto& set : sets) {
            digest.add(set.values());
        }
    };
    for (const Mesh& mesh : scene.meshes) {
        digest.add(mesh.positions).add(mesh.triangles).add(mesh.normals.values());
        add_sets(mesh.tangent_sets);
        add_sets(mesh.uv_sets);
        add_sets(mesh.color_sets);
    }
    return digest.hex() + scene.stamp;
}

} // namespace leafwrap::test
