#include "leafwrap/batch/report.hpp"

#include <fmt/ranges.h>

namespace leafwrap {
namespace {

/// As Make and Ninja both read it.
std::string escaped(const fs::path& path) {
    const std::string name = utf8(path);
    // Make would start a recipe at these, or a variable, and nothing hides them from Ninja.
    if (name.find_first_of("\n\r\t;\\") != std::string::npos) {
        throw FileError(path, Error::Kind::output,
                        "a depfile cannot hold this name; rename it without line breaks, tabs, "
                        "semicolons or backslashes");
    }
    const std::size_t drive = utf8(path.root_name()).size();
    std::string text = name.substr(0, drive);
    for (const char letter : name.substr(drive)) {
        if (letter == ' ' || letter == '#' || letter == ':') {
            text += '\\';
        } else if (letter == '$') {
            text += '$';
        }
        text += letter;
    }
    return text;
}

} // namespace

std::string depfile_text(const RunReport& report) {
    std::vector<std::string> targets;
    std::set<std::string> sources;
    for (const AssetReport& asset : report.assets) {
        for (const AssetReport::File& file : asset.files) {
            if (!file.output.empty() && asset.status != AssetReport::Status::left_alone) {
                targets.push_back(escaped(file.output));
            }
        }
        // Whole paths, since a build tool may read the rule from another folder.
        for (const fs::path& source : asset.reads) {
            sources.insert(escaped(absolute_path(source)));
        }
    }
    if (targets.empty()) {
        return {};
    }
    return fmt::format("{}: \\\n  {}\n", fmt::join(targets, " "), fmt::join(sources, " \\\n  "));
}

} // namespace leafwrap
