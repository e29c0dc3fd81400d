#pragma once

#include "catalog.hpp"
#include "protocol.hpp"

#include <assimp/Importer.hpp>

namespace leafwrap::assimp {

/// Exports the importer's scene, which it changes on the way. It fills the reply's files, and its
/// meshes where the exporter drops channels that the format can hold. `from` is the input's
/// extension. Throws an input or limit Error.
void export_model(Assimp::Importer& importer, std::string_view from, const Exporter& to,
                  Reply& reply);

} // namespace leafwrap::assimp
