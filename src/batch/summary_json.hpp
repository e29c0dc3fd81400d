#pragma once

#include "leafwrap/batch/report.hpp"

#include <nlohmann/json.hpp>

/// The one spelling of a summary in JSON, for the report and the cache.
namespace leafwrap {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlantMeasures, name, preset, proxy, instances, lod_triangles,
                                   lod_angle, seam, rays, missed_rays, degenerate, flipped,
                                   self_intersecting)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileChanges, triangles_baked, triangles_added, vertices_split,
                                   meshes_copied, materials_single_sided)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BakeSummary, reason, files, plants, channels, notes)

/// Names need not be UTF-8: what is not becomes U+FFFD.
inline std::string json_text(const nlohmann::json& json, int indent) {
    return json.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

} // namespace leafwrap
