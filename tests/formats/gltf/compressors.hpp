#pragma once

#include "builder.hpp"

namespace leafwrap::test {

/// Float attributes and their triangles, quantized and compressed by Draco's own encoder.
Json draco_primitive(Builder& builder, const Columns& columns, const Array<Triangle>& triangles,
                     std::size_t material);

/// Compresses every view. One with no stride must hold 16-bit triangles.
Builder with_meshopt(const Builder& plain, bool keep_fallback);

} // namespace leafwrap::test
