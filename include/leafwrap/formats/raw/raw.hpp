#pragma once

#include "leafwrap/formats/document.hpp"

#include <string_view>

namespace leafwrap {

/// Where a studio's own binary format keeps its vertices; see docs/layouts.md.
struct RawLayout;

/// Throws a usage Error that names the line. The caller puts the layout file's name in front.
std::shared_ptr<const RawLayout> parse_raw_layout(std::string_view toml);

/// Whether a file in a folder is meant for this layout: by the layout's `extensions` if it lists
/// any, else by its magic bytes, which the caller gives in `bytes`. `extension` is in lower case,
/// with its dot.
bool raw_layout_claims(const RawLayout& layout, std::string_view extension, const Bytes& bytes);

/// A document that overwrites normals, tangents and binormals where they lie, and no other byte.
/// Throws an input Error if the file does not match the layout.
std::unique_ptr<Document> read_raw(const Bytes& bytes, const RawLayout& layout);

} // namespace leafwrap
