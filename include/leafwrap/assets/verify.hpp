#pragma once

#include "leafwrap/assets/load.hpp"

namespace leafwrap {

/// Writes the edited file to a temporary folder and reads it again through Assimp, so that a file
/// which fails never takes its place. Gives a sentence for the user, or throws an Error.
std::string verify_file(const LoadedFile& loaded, const Edits& edits);

} // namespace leafwrap
