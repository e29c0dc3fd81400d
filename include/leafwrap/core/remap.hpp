#pragma once

#include "leafwrap/core/scene.hpp"

#include <algorithm>

namespace leafwrap {

/// The first `kept` values, followed by a copy of each that `copies` names. Empty stays empty.
template <class T>
Array<T> remap(const Array<T>& values, std::size_t kept, const Array<std::uint32_t>& copies) {
    if (values.empty() || copies.empty()) {
        return values.slice(0, std::min(kept, values.size()));
    }
    Buffer<T> result(kept + copies.size());
    std::transform(copies.begin(), copies.end(), std::copy_n(values.begin(), kept, result.begin()),
                   [&](std::uint32_t source) { return values[source]; });
    return result;
}

/// The same for a mesh's positions and, once they are read, its channels. Triangles stay.
void remap(Mesh& mesh, std::size_t kept, const Array<std::uint32_t>& copies);

} // namespace leafwrap
