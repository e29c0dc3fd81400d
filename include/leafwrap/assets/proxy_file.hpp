#pragma once

#include "leafwrap/core/array.hpp"
#include "leafwrap/geometry/surface.hpp"

namespace leafwrap {

struct NamedSurface {
    std::string name;
    const Surface* surface = nullptr;
};

/// A ".glb" or ".obj" with one object for each proxy.
Bytes proxy_file(const std::vector<NamedSurface>& proxies, std::string_view extension);

} // namespace leafwrap
