#pragma once

#include "leafwrap/core/packed_channel.hpp"
#include "leafwrap/core/scene.hpp"
#include "leafwrap/geometry/surface.hpp"

namespace leafwrap {

/// One asset as a preview shows it.
struct Subject {
    struct Label {
        int lod = 0;
        /// Index into `plants`.
        std::optional<std::size_t> plant;
        /// "foliage", "wood", "other", "billboard", "collider" or "excluded".
        std::string role;
        /// Where a part mixes foliage with the rest: nonzero for each foliage triangle of `before`,
        /// and `role` is that of the rest.
        Array<std::uint8_t> foliage;
    };

    struct File {
        Source before;
        /// The same parts and images, baked.
        Scene after;
        /// One for each part.
        std::vector<Label> labels;
    };

    struct PlantInfo {
        std::string name;
        /// "tree", "conifer", "bush" or "grass".
        std::string preset;
        Surface proxy;
        /// Indices of the proxy's vertices, and of its triangles.
        std::vector<std::uint32_t> missed_rays;
        std::vector<std::uint32_t> faulty_triangles;
    };

    std::string title;
    /// The command line that gives this result.
    std::string command;
    /// Names and values, ready to show.
    std::vector<std::pair<std::string, std::string>> measures;
    std::vector<File> files;
    std::vector<PlantInfo> plants;
    std::vector<PackedChannel> packed;
    std::optional<OcclusionChannel> occlusion;
};

struct Preview {
    Bytes content;
    /// Sentences for the user, such as that a texture is missing.
    std::vector<std::string> notes;
};

} // namespace leafwrap
