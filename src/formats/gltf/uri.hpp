#pragma once

#include "leafwrap/core/array.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace leafwrap::gltf {

bool is_data_uri(std::string_view uri);
/// Nothing if it is damaged.
std::optional<Bytes> read_data_uri(std::string_view uri);
std::string make_data_uri(const Bytes& bytes);

/// The decoded path with forward slashes. Nothing for data, and for an address on a network.
std::optional<std::string> uri_to_path(std::string_view uri);
std::string path_to_uri(std::string_view path);

} // namespace leafwrap::gltf
