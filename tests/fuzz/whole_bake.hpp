#pragma once

#include <string>
#include <string_view>

namespace leafwrap::test {

/// In a fuzzer's input, what follows this is the side file: a buffer, an MTL or a layout.
constexpr std::string_view side_file_mark = "\n--side--\n";

/// Reads, bakes and writes a fuzzer's input, with settings that its length picks, and reads the
/// result again. `parser` is "gltf", "fbx", "fbx-ascii", "obj" or "layout". An Error is a fine
/// answer to bad input. Gives the promise that was broken, or nothing.
std::string whole_bake(std::string_view parser, std::string_view input);

} // namespace leafwrap::test
