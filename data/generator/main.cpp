#include "samples.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "Usage: make_samples FOLDER\n";
        return 2;
    }
    for (const auto& [name, bytes] : leafwrap::samples::make_samples()) {
        const std::filesystem::path path = std::filesystem::path(argv[1]) / name;
        std::ofstream file(path, std::ios::binary);
        if (!(file << leafwrap::as_text(bytes) << std::flush)) {
            std::cerr << "Cannot write " << path << "; name a folder that exists\n";
            return 1;
        }
    }
    return 0;
}
