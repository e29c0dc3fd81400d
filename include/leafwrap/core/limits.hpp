#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

/// Sizes past which input is refused before memory is taken for it.
namespace leafwrap::limits {

constexpr std::uint64_t file_bytes = 4ULL << 30;
/// All that one file's compressed or implied data may expand to.
constexpr std::uint64_t inflated_bytes = 8ULL << 30;
constexpr std::uint64_t triangles = 50'000'000;
constexpr std::uint64_t vertices = 3 * triangles;
/// Placed meshes in one file.
constexpr std::uint64_t parts = 2'000'000;
/// Of a document's syntax, and of its node tree.
constexpr std::uint64_t nesting = 1000;
/// Copies of instanced twigs in one file.
constexpr std::uint64_t copies = 100'000;
constexpr std::uint64_t texture_pixels = 16384ULL * 16384;

/// Throws a limit Error if `amount` is past `limit`. `what` is plural: "triangles".
void check(std::uint64_t amount, std::uint64_t limit, std::string_view what);

} // namespace leafwrap::limits
