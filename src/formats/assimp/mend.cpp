#include "mend.hpp"

#include "../gltf/glb.hpp"
#include "leafwrap/formats/open.hpp"
#include "ply.hpp"

#include <algorithm>
#include <bit>

namespace leafwrap::assimp {
namespace {

void overwrite_after(std::string& file, std::string_view marker, std::string_view value) {
    const std::size_t at = file.find(marker);
    if (at != std::string::npos && at + marker.size() + value.size() <= file.size()) {
        file.replace(at + marker.size(), value.size(), value);
    }
}

/// The same input must give the same bytes.
void erase_time_of_export(std::string& file, std::string_view to) {
    if (to == ".fbx") {
        for (const auto& [marker, value] :
             {std::pair<std::string_view, std::int32_t>{"\4YearI", 1970},
              {"\5MonthI", 1},
              {"\3DayI", 1},
              {"\4HourI", 0},
              {"\6MinuteI", 0},
              {"\6SecondI", 0}}) {
            overwrite_after(file, marker, {reinterpret_cast<const char*>(&value), sizeof value});
        }
    } else if (to == ".dae") {
        overwrite_after(file, "<created>", "1970-01-01T00:00:00");
        overwrite_after(file, "<modified>", "1970-01-01T00:00:00");
    } else if (to == ".assbin") {
        overwrite_after(file, "ASSIMP.binary-dump.", "Thu Jan  1 00:00:00 1970");
    } else if (to == ".assxml") {
        overwrite_after(file, "Command line: \n  ", "Thu Jan  1 00:00:00 1970");
    }
}

/// The length of the well-formed UTF-8 character that `text` starts with, or 0.
std::size_t character_length(std::string_view text) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    if (byte(0) < 0x80) {
        return 1;
    }
    const std::size_t length = std::countl_one(byte(0));
    if (length < 2 || length > 4 || length > text.size()) {
        return 0;
    }
    char32_t letter = byte(0) & (0x7FU >> length);
    for (std::size_t at = 1; at < length; ++at) {
        if ((byte(at) & 0xC0) != 0x80) {
            return 0;
        }
        letter = letter << 6 | (byte(at) & 0x3FU);
    }
    const char32_t lowest = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    const bool is_surrogate = letter >= 0xD800 && letter <= 0xDFFF;
    return letter >= lowest && letter <= 0x10FFFF && !is_surrogate ? length : 0;
}

/// Older formats keep names in the artist's code page. Bytes that are not UTF-8 count as Latin-1.
std::string to_utf8(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        if (length > 0) {
            result += text.substr(0, length);
        } else {
            const auto byte = static_cast<unsigned char>(text[0]);
            result +=
                {static_cast<char>(0xC0 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3F))};
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

} // namespace

Bytes mend_export(std::string file, std::string_view to) {
    if (is_gltf(to)) {
        const gltf::Container glb = gltf::open_container(to_bytes(std::move(file)));
        return flatten(
            gltf::join_glb(to_utf8(as_text(glb.json)), glb.bin ? Rope{*glb.bin} : Rope(), {}));
    }
    if (to == ".ply") {
        declare_ply_vertices(file);
    }
    erase_time_of_export(file, to);
    return to_bytes(std::move(file));
}

} // namespace leafwrap::assimp
