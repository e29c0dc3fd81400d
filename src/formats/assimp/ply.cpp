#include "ply.hpp"

#include "leafwrap/core/error.hpp"

#include <algorithm>
#include <sstream>

namespace leafwrap::assimp {

void check_ply_length(std::string_view file) {
    const std::size_t header_end = std::min(file.find("end_header"), file.size());
    std::istringstream header{std::string(file.substr(0, header_end))};
    const std::string_view body = file.substr(header_end);
    bool is_text = false;
    double rows = 0;
    double values = 0;
    double count = 0;
    for (std::string line; std::getline(header, line);) {
        std::istringstream words(line);
        std::string keyword;
        std::string name;
        words >> keyword >> name;
        is_text = is_text || (keyword == "format" && name == "ascii");
        if (keyword == "element" && words >> count) {
            count = std::abs(count);
            rows += count;
        } else if (keyword == "property") {
            values += count;
        }
    }
    // Each row follows a line break, and each value takes a byte or more.
    const std::string_view to_last_row = body.substr(0, body.find_last_not_of(" \t\r\n"));
    const auto lines = std::max(std::count(to_last_row.begin(), to_last_row.end(), '\n'),
                                std::count(to_last_row.begin(), to_last_row.end(), '\r'));
    if (body.empty() || std::max(rows, values) > static_cast<double>(body.size()) ||
        (is_text && rows > static_cast<double>(lines))) {
        fail(Error::Kind::input, "is cut short, or no PLY; copy or export it again");
    }
}

void declare_ply_vertices(std::string& file) {
    const std::size_t first = file.find("\nproperty ");
    const std::size_t last = file.find("\nelement face ");
    const std::size_t header_end = file.find("\nend_header\n");
    if (first > last || last > header_end || header_end == std::string::npos) {
        return;
    }
    const std::size_t row = file.find('\n', header_end + 1) + 1;
    const std::string_view values = std::string_view(file).substr(row, file.find('\n', row) - row);
    // A normal takes three values, a UV two and a colour four, and no two choices have one sum.
    auto others = std::count(values.begin(), values.end(), ' ') - 2;
    std::string properties;
    const auto declare = [&](const char* type, std::initializer_list<const char*> names) {
        for (const char* name : names) {
            properties += fmt::format("\nproperty {} {}", type, name);
        }
    };
    declare("float", {"x", "y", "z"});
    if (others % 2 == 1) {
        declare("float", {"nx", "ny", "nz"});
        others -= 3;
    }
    if (others % 4 == 2) {
        declare("float", {"s", "t"});
    }
    if (others >= 4) {
        declare("uchar", {"red", "green", "blue", "alpha"});
    }
    file.replace(first, last - first, properties);
}

} // namespace leafwrap::assimp
