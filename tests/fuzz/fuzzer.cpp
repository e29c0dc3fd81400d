#include "fuzz/whole_bake.hpp"

#include <tbb/global_control.h>

#include <cstdint>
#include <cstdlib>
#include <stdexcept>

/// libFuzzer's entry. The variable PARSER names the parser.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    static const char* parser = std::getenv("PARSER");
    const std::string broken = leafwrap::test::whole_bake(
        parser != nullptr ? parser : "gltf", {reinterpret_cast<const char*>(data), size});
    if (!broken.empty()) {
        throw std::logic_error(broken);
    }
    return 0;
}
