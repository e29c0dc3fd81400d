#pragma once

#include "verdicts.hpp"

namespace leafwrap::plants {

/// Puts a patch's verdict in words: one finding for its foliage, and one for the rest.
void add_findings(const Patch& patch, const Verdict& verdict, bool asset_has_foliage,
                  std::vector<Finding>& findings);

/// What was left alone but may be foliage, and the globs that match nothing.
std::vector<std::string> list_doubts(const Inventory& inventory,
                                     const std::vector<Verdict>& verdicts,
                                     const SurveyOptions& options);

} // namespace leafwrap::plants
