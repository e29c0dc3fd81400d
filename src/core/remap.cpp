#include "leafwrap/core/remap.hpp"

namespace leafwrap {

void remap(Mesh& mesh, std::size_t kept, const Array<std::uint32_t>& copies) {
    if (kept == mesh.positions.size() && copies.empty()) {
        return;
    }
    const auto remap_channel = [&]<class T>(Channel<T>& channel) {
        if (channel.present()) {
            channel = Channel<T>(
                [channel, kept, copies] { return remap(channel.values(), kept, copies); },
                channel.name());
        }
    };
    mesh.positions = remap(mesh.positions, kept, copies);
    remap_channel(mesh.normals);
    std::for_each(mesh.tangent_sets.begin(), mesh.tangent_sets.end(), remap_channel);
    std::for_each(mesh.uv_sets.begin(), mesh.uv_sets.end(), remap_channel);
    std::for_each(mesh.color_sets.begin(), mesh.color_sets.end(), remap_channel);
}

} // namespace leafwrap
