#pragma once

namespace leafwrap {

struct StageOptions {};

} // namespace leafwrap
