#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace leafwrap::test {

std::string read_text(const std::filesystem::path& path);

/// A temporary folder, removed with all that it holds. Names are UTF-8 and relative to it.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const;

    /// Makes missing folders, and gives the file's path.
    std::filesystem::path write(std::string_view name, std::string_view content) const;
    /// Empty if there is no such file.
    std::string read(std::string_view name) const;
    bool has(std::string_view name) const;
    /// The content of every file below a folder, hidden ones too, by its path from there.
    std::map<std::string, std::string> files(std::string_view folder = {}) const;

private:
    std::filesystem::path path_;
};

} // namespace leafwrap::test
