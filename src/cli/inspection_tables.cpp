#include "console.hpp"
#include "inspection.hpp"
#include "leafwrap/batch/wording.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace leafwrap::cli {
namespace {

using Row = std::vector<std::string>;

constexpr std::size_t most_rows = 40;

std::size_t width_of(std::string_view text) {
    return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string table(Row heading, std::vector<Row> rows, bool in_full) {
    if (rows.empty()) {
        return {};
    }
    const std::size_t left_out = in_full ? 0 : rows.size() - std::min(rows.size(), most_rows);
    rows.resize(rows.size() - left_out);
    std::vector<std::size_t> widths(heading.size());
    rows.insert(rows.begin(), std::move(heading));
    for (Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            row[column] = row[column].empty() ? "-" : printable(row[column]);
            widths[column] = std::max(widths[column], width_of(row[column]));
        }
    }
    std::string text = "\n";
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const bool is_last = column + 1 == row.size();
            text += "  " + row[column] +
                    (is_last ? "\n" : std::string(widths[column] - width_of(row[column]), ' '));
        }
    }
    return left_out == 0
               ? text
               : fmt::format("{}  and {} more; --verbose lists all\n", text, grouped(left_out));
}

std::vector<Row> plant_rows(const Json& plants) {
    std::vector<Row> rows;
    for (const Json& plant : plants) {
        rows.push_back(
            {plant["name"], plant["preset"], plant["proxy"],
             fmt::to_string(fmt::join(plant["lods"].get<std::vector<int>>(), " ")),
             grouped(plant["instances"]),
             fmt::format("{:.3g}", fmt::join(plant["size"].get<std::vector<double>>(), " x "))});
    }
    return rows;
}

std::string channels_of(const Json& part) {
    Row words;
    for (const Json& use : part["channels"]) {
        const std::string channel = use["channel"];
        const std::string holds = use["holds"];
        words.push_back(holds == "data" ? channel : fmt::format("{} ({})", channel, holds));
    }
    return fmt::to_string(fmt::join(words, " "));
}

/// A row for each finding. Unless `in_full`, like placements of one mesh share theirs.
std::vector<Row> part_rows(const Json& parts, bool in_full) {
    std::vector<Row> rows;
    std::map<std::pair<std::string, Row>, std::pair<std::size_t, std::size_t>> first_and_others;
    for (const Json& part : parts) {
        for (const Json& finding : part["findings"]) {
            Row row{"",
                    finding["material"],
                    std::to_string(part["lod"].get<int>()),
                    finding["role"],
                    grouped(finding["triangles"]),
                    part["normals"],
                    channels_of(part),
                    finding["evidence"]};
            const std::string mesh = part["mesh"];
            const auto [alike, is_new] = first_and_others.try_emplace({mesh, row}, rows.size(), 0);
            if (is_new || in_full) {
                row[0] = part["node"].get<std::string>().empty() ? mesh
                                                                 : part["node"].get<std::string>();
                rows.push_back(std::move(row));
            } else {
                ++alike->second.second;
            }
        }
    }
    for (const auto& alike : first_and_others) {
        if (const auto [first, others] = alike.second; others > 0) {
            rows[first][0] += fmt::format(" and {} more", grouped(others));
        }
    }
    return rows;
}

std::vector<Row> setting_rows(const Json& settings, bool in_full) {
    std::vector<Row> rows;
    for (const auto& setting : settings.items()) {
        if (in_full || setting.value()["origin"] != "default") {
            std::string value = setting.value()["value"];
            std::replace(value.begin(), value.end(), '\n', ' ');
            rows.push_back({setting.key(), value, setting.value()["origin"]});
        }
    }
    return rows;
}

} // namespace

std::string inspection_tables(const Json& asset, bool in_full) {
    const std::string action = asset["action"];
    const std::string species = asset["species"];
    std::string text = fmt::format("{}: ", asset["input"].get<std::string>());
    text += asset["plants"].empty() ? "no foliage" : counted(asset["plants"].size(), "plant");
    if (action == "skip") {
        text = fmt::format("{}: skipped by a rule in {}", asset["input"].get<std::string>(),
                           asset["config"].get<std::string>());
        return printable(text) + '\n';
    }
    text += action == "wrap" ? "" : ", action " + action;
    text += species.empty() ? "" : ", species " + species;
    text = printable(text) + '\n';
    text += table({"PLANT", "PRESET", "PROXY", "LODS", "INSTANCES", "SIZE"},
                  plant_rows(asset["plants"]), in_full);
    for (const Json& file : asset["files"]) {
        if (asset["files"].size() > 1) {
            text += fmt::format("\n  {}:", printable(file["path"].get<std::string>()));
        }
        text += table(
            {"PART", "MATERIAL", "LOD", "ROLE", "TRIANGLES", "NORMALS", "CHANNELS", "EVIDENCE"},
            part_rows(file["parts"], in_full), in_full);
    }
    const std::vector<Row> settings = setting_rows(asset["settings"], in_full);
    text += settings.empty() ? "\n  All settings are at their defaults.\n"
                             : table({"SETTING", "VALUE", "FROM"}, settings, true);
    for (const Json& note : asset["notes"]) {
        text += fmt::format("  Note: {}\n", printable(note.get<std::string>()));
    }
    return text;
}

} // namespace leafwrap::cli
