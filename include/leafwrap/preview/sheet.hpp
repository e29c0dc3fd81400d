#pragma once

#include "leafwrap/preview/subject.hpp"

#include <functional>

namespace leafwrap {

/// A PNG of one asset before and after, under several lights, at each LOD.
Preview draw_sheet(const Subject& subject);

/// A PNG with a small before and after of each asset. `subject(i)` is called once for each index,
/// so that only a few are in memory; those that give nothing are left out.
Preview draw_overview(std::size_t count,
                      const std::function<std::optional<Subject>(std::size_t)>& subject);

} // namespace leafwrap
