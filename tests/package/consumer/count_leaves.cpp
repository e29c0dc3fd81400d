// Bakes a GLB in memory through the library, and prints how many triangles were wrapped.
#include <leafwrap/core/platform.hpp>
#include <leafwrap/formats/open.hpp>
#include <leafwrap/pipeline/bake.hpp>

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 2) {
        return 2;
    }
    const auto document = leafwrap::open_document(leafwrap::platform::read_file(argv[1]), ".glb",
                                                  [](const std::string&) { return std::nullopt; });
    leafwrap::Asset asset;
    asset.sources.emplace_back().scene = document->scene();
    const leafwrap::BakeResult result = leafwrap::bake(asset, leafwrap::Operation::wrap, {});
    std::cout << result.files.front().triangles_baked << '\n';
}
