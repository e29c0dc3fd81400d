#pragma once

#include "leafwrap/preview/subject.hpp"

namespace leafwrap {

/// One self-contained HTML page that shows the asset and makes no request.
Preview write_page(const Subject& subject);

} // namespace leafwrap
