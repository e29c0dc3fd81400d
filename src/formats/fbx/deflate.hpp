#pragma once

#include "leafwrap/core/array.hpp"

#include <optional>

// Binary arrays may be zlib streams (RFC 1950 and 1951). Damaged ones throw an input Error.

namespace leafwrap::fbx {

/// Exactly `size` bytes, aligned.
Bytes inflate_stream(const Bytes& stream, std::size_t size);

/// Nothing where `raw` is so small that it gains nothing, or so large that its one stream, which
/// only one thread can make, would take longer than all the rest of a bake.
std::optional<Bytes> deflate_if_worthwhile(const Bytes& raw);

/// A stream of `size` bytes with `more` after them. Its own blocks are not compressed again.
Rope extend_stream(const Bytes& stream, std::size_t size, const Bytes& more);

/// The very stream of `size` bytes that extend_stream was given, whatever compressor made it.
/// Nothing if `stream` did not come from there.
std::optional<Bytes> cut_stream(const Bytes& stream, std::size_t size);

} // namespace leafwrap::fbx
