#include "support/scratch.hpp"

#include "leafwrap/assets/paths.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace leafwrap::test {

std::string read_text(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

Scratch::Scratch() {
    std::random_device random;
    do {
        path_ = real_path(fs::temp_directory_path()) / fmt::format("leafwrap-test-{:x}", random());
    } while (!fs::create_directory(path_));
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path Scratch::operator/(std::string_view name) const { return path_ / from_utf8(name); }

fs::path Scratch::write(std::string_view name, std::string_view content) const {
    fs::path file = *this / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

std::string Scratch::read(std::string_view name) const { return read_text(*this / name); }

bool Scratch::has(std::string_view name) const { return fs::exists(*this / name); }

std::map<std::string, std::string> Scratch::files(std::string_view folder) const {
    std::map<std::string, std::string> found;
    const fs::path root = *this / folder;
    if (is_folder(root)) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
            if (is_file(entry.path())) {
                found[utf8(entry.path().lexically_relative(root))] = read_text(entry.path());
            }
        }
    }
    return found;
}

} // namespace leafwrap::test
