#include "leafwrap/pipeline/bake.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/pipeline/option_table.hpp"
#include "operations.hpp"

namespace leafwrap {
namespace {

void list_channel(const Claim& claim, const Section& section, BakeResult& result) {
    const Target& target = claim.target;
    const auto is_listed = [&](const PackedChannel& known) {
        return known.content == claim.content;
    };
    if (claim.content == "occlusion" && !target.is_uv()) {
        result.occlusion = {target.set, target.lane(0)};
    } else if (std::none_of(result.packed.begin(), result.packed.end(), is_listed)) {
        result.packed.push_back(
            {.content = claim.content,
             .set = target.set,
             .color_channels = target.lanes.size() == 2
                                   ? std::optional(std::array{target.lane(0), target.lane(1)})
                                   : std::nullopt,
             .tangent_space = !section.object_space,
             .signed_range = section.signed_range});
    }
}

void list_channels(const Stamp& stamp, BakeResult& result) {
    for (const MeshRecord& record : stamp.meshes) {
        for (const Operation operation : operations) {
            for (const Claim& claim : record.work[operation].value_or(Work{}).claims) {
                list_channel(claim, stamp.sections[operation].value_or(Section{}), result);
            }
        }
    }
}

} // namespace

BakeResult bake(const Asset& asset, Operation operation, const Options& options) {
    validate(options);
    if (operation == Operation::wrap && options.stages.proxy == ProxyKind::own &&
        !asset.own_proxy) {
        fail(Error::Kind::usage, "the proxy mesh was not loaded; set Asset::own_proxy");
    }
    BakeResult result = operation == Operation::wrap ? pipeline::wrap(asset, options)
                                                     : pipeline::outline(asset, options);
    for (std::size_t file = 0; file < result.files.size(); ++file) {
        const Edits& edits = result.files[file].edits;
        list_channels(parse_stamp(edits.empty() ? asset.sources[file].scene.stamp : edits.stamp),
                      result);
    }
    return result;
}

} // namespace leafwrap
