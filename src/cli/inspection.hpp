#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace leafwrap::cli {

using Json = nlohmann::ordered_json;

/// One asset of `inspect --json` as printable tables. Long ones are cut short unless `in_full`.
std::string inspection_tables(const Json& asset, bool in_full);

} // namespace leafwrap::cli
