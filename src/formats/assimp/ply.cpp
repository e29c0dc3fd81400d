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

} // namespace leafwrap::assimp
