#pragma once

#include "leafwrap/batch/report.hpp"
#include "leafwrap/plants/survey.hpp"

/// Phrases for people, shared by the summary and the previews.
namespace leafwrap {

std::string_view name_of(Role role);

/// "12,400".
std::string grouped(std::size_t number);
/// "1 plant", "12,400 plants".
std::string counted(std::size_t number, std::string_view one, std::string_view many = {});

/// "12,400 / 3,100 / 800".
std::string describe_lods(const PlantMeasures& plant);
/// "4% of rays missed, no faults".
std::string describe_proxy_checks(const PlantMeasures& plant);

/// Each change beyond normals that the files got: "12,400 back-face triangles added".
std::vector<std::string> describe_changes(const BakeSummary& summary);

} // namespace leafwrap
