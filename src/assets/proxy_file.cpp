#include "leafwrap/assets/proxy_file.hpp"

#include "leafwrap/formats/gltf/gltf.hpp"
#include "leafwrap/formats/obj/obj.hpp"

namespace leafwrap {
namespace {

template <class T>
Array<T> to_array(const std::vector<T>& items) {
    return Buffer<T>(items.begin(), items.end());
}

} // namespace

Bytes proxy_file(const std::vector<NamedSurface>& proxies, std::string_view extension) {
    Scene scene;
    scene.format.v_points_down = true;
    scene.materials.push_back({.name = "proxy"});
    for (const NamedSurface& proxy : proxies) {
        const std::string name = proxy.name + "_proxy";
        scene.parts.push_back(
            {.node = scene.nodes.size(), .mesh = scene.meshes.size(), .materials = {0}});
        scene.nodes.push_back({.name = name});
        scene.meshes.push_back({.name = name,
                                .positions = to_array(proxy.surface->positions),
                                .triangles = to_array(proxy.surface->triangles),
                                .normals = Channel<Vec3>(to_array(proxy.surface->normals))});
    }
    return extension == ".obj" ? create_obj(scene) : create_glb(scene);
}

} // namespace leafwrap
