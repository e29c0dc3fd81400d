#include "channels.hpp"

#include "fingerprints.hpp"
#include "frames.hpp"
#include "leafwrap/core/error.hpp"
#include "leafwrap/core/parallel.hpp"

#include <fmt/ranges.h>

namespace leafwrap::pipeline {
namespace {

bool is_smoothed(const Payload& payload) {
    return payload.content == "outline" || payload.content == "smooth";
}

/// The earlier claims that replaced an artist's data.
std::vector<Target> overwritten(const Draft& draft) {
    std::vector<Target> targets;
    for (const Operation operation : operations) {
        for (const Claim& claim : draft.past.work[operation].value_or(Work{}).claims) {
            if (claim.overwrote) {
                targets.push_back(claim.target);
            }
        }
    }
    return targets;
}

bool was_ours(const Draft& draft, const Target& target) {
    for (const Operation operation : operations) {
        for (const Claim& claim : draft.past.work[operation].value_or(Work{}).claims) {
            if (claim.target == target) {
                return true;
            }
        }
    }
    return false;
}

/// The artist's data is in a channel, or was until an earlier bake.
bool holds_data(const Draft& draft, const Target& target) {
    if (target.is_uv()) {
        const std::vector<Target> gone = overwritten(draft);
        return target.set < draft.record.uv_sets &&
               (!was_ours(draft, target) ||
                std::find(gone.begin(), gone.end(), target) != gone.end());
    }
    return target.set < draft.record.color_sets && !is_blank(draft.mesh, target);
}

[[noreturn]] void refuse_taken(std::span<FileDraft* const> files, const std::string& where,
                               const Target& target) {
    if (!target.is_uv()) {
        fail(Error::Kind::refused,
             "{} of {} holds other data; choose other channels or another --color-set, or replace "
             "it with --overwrite color",
             target.describe(), where);
    }
    std::set<std::size_t> free;
    for (std::size_t set = 0; set < most_sets; ++set) {
        free.insert(set);
    }
    for (const FileDraft* file : files) {
        for (const auto& entry : file->drafts) {
            free.erase(free.begin(), free.lower_bound(entry.second.record.uv_sets));
            for (const Payload& payload : entry.second.payloads) {
                free.erase(payload.target.is_uv() ? payload.target.set : most_sets);
            }
        }
    }
    fail(Error::Kind::refused, "{} of {} holds other data; {}, or replace it with --overwrite uv",
         target.describe(), where,
         free.empty()
             ? std::string("no --pack-uv is free, so use --pack-into")
             : fmt::format("choose a free one with --pack-uv ({})", fmt::join(free, ", ")));
}

void check_draft(std::span<FileDraft* const> files, const FileDraft& file, Draft& draft,
                 const StageOptions& options) {
    for (const Payload& payload : std::vector(draft.payloads)) {
        if (payload.operation != file.operation) {
            continue;
        }
        const Format& format = file.history.bare.format;
        if (!format.adds_channels) {
            fail(Error::Kind::refused, "{} has no spare channel to pack the {} values into; {}",
                 format.name, payload.content,
                 format.holds_stamp ? "convert it with --format glb or --format fbx"
                                    : "bake them into the model that it was made from");
        }
        const Target& target = payload.target;
        const auto is_in_the_way = [&](const Payload& other) {
            return other.operation != payload.operation && other.target.overlaps(target);
        };
        if ((std::any_of(draft.payloads.begin(), draft.payloads.end(), is_in_the_way) ||
             (holds_data(draft, target) && !was_ours(draft, target))) &&
            !options.may_overwrite(target.is_uv() ? "uv" : "color")) {
            refuse_taken(files, describe(file, draft), target);
        }
        std::erase_if(draft.payloads, is_in_the_way);
    }
    for (const Target& target : overwritten(draft)) {
        if (std::none_of(draft.payloads.begin(), draft.payloads.end(),
                         [&](const Payload& payload) { return payload.target == target; })) {
            fail(Error::Kind::refused, "an earlier bake replaced {} of {}; bake from the original",
                 target.describe(), describe(file, draft));
        }
    }
}

const Section& section_of(const FileDraft& file, Operation operation) {
    return operation == file.operation ? file.section : *file.history.sections[operation];
}

/// Smooths one operation's meshes, those of a node together.
void smooth_directions(FileDraft& file, Operation operation) {
    struct Group {
        std::vector<Mesh> meshes;
        std::vector<Payload*> payloads;
    };
    std::map<std::size_t, std::size_t> group_of_node;
    std::vector<Group> groups;
    for (auto& entry : file.drafts) {
        Draft& draft = entry.second;
        for (Payload& payload : draft.payloads) {
            if (payload.operation == operation && is_smoothed(payload)) {
                const std::size_t node = file.history.bare.parts[draft.record.part].node;
                const std::size_t group =
                    group_of_node.try_emplace(node, groups.size()).first->second;
                groups.resize(group_of_node.size());
                groups[group].meshes.push_back(draft.mesh);
                groups[group].payloads.push_back(&payload);
            }
        }
    }
    parallel_each(groups.size(), 1, [&](std::size_t index) {
        const Group& group = groups[index];
        const auto normals =
            outline_normals(group.meshes, {section_of(file, operation).weld_distance});
        for (std::size_t i = 0; i < normals.size(); ++i) {
            group.payloads[i]->directions = normals[i];
        }
    });
}

Array<Vec2> packed(const FileDraft& file, const Draft& draft, const Payload& payload) {
    const Section& section = section_of(file, payload.operation);
    const Mesh& mesh = draft.mesh;
    return pack_directions(
        {.directions = payload.directions,
         .normals = mesh.normals.values(),
         .tangents = section.object_space ? Array<Vec4>() : mesh.tangent_sets.at(0).values(),
         .flip_v = payload.target.is_uv() && file.history.bare.format.v_points_down},
        {.space =
             section.object_space ? PackingOptions::Space::object : PackingOptions::Space::tangent,
         .range = section.signed_range ? PackingOptions::Range::signed_unit
                                       : PackingOptions::Range::unit});
}

/// Adds sets up to `set`, filled with `padding`.
template <class T, class Padding>
void reach_set(std::vector<Channel<T>>& sets, std::set<std::size_t>& written, std::size_t set,
               const Padding& padding) {
    while (sets.size() <= set) {
        written.insert(sets.size());
        sets.emplace_back(padding(), fmt::format("leafwrap_{}", sets.size()));
    }
    written.insert(set);
}

void write_uvs(const FileDraft& file, Draft& draft, const Payload& payload) {
    Mesh& mesh = draft.mesh;
    const std::size_t set = payload.target.set;
    reach_set(mesh.uv_sets, draft.written_uv_sets, set,
              [&] { return uv_padding(mesh, draft.record.uv_sets); });
    mesh.uv_sets[set] = Channel<Vec2>(payload.directions.empty() ? draft.read.uv_sets[set].values()
                                                                 : packed(file, draft, payload),
                                      set < draft.record.uv_sets ? mesh.uv_sets[set].name()
                                                                 : "leafwrap_" + payload.content);
}

void write_colors(const FileDraft& file, Draft& draft, const Payload& payload) {
    Mesh& mesh = draft.mesh;
    const Target& target = payload.target;
    reach_set(mesh.color_sets, draft.written_color_sets, target.set,
              [&] { return color_padding(mesh); });
    const Array<Vec4> before = mesh.color_sets[target.set].values();
    const Array<Vec2> pairs =
        payload.directions.empty() ? Array<Vec2>() : packed(file, draft, payload);
    const Array<Vec4> carried = pairs.empty() && payload.light.empty()
                                    ? draft.read.color_sets[target.set].values()
                                    : Array<Vec4>();
    Buffer<Vec4> colors(before.begin(), before.end());
    for (std::size_t which = 0; which < target.lanes.size(); ++which) {
        const int lane = target.lane(which);
        for (std::size_t vertex = 0; vertex < colors.size(); ++vertex) {
            if (!carried.empty()) {
                colors[vertex][lane] = carried[vertex][lane];
                continue;
            }
            // Engines keep 8 bits of a colour, and so do many files.
            const float value = pairs.empty() ? payload.light[vertex] : pairs[vertex][which % 2];
            if (!std::isnan(value)) {
                colors[vertex][lane] = std::round(value * 255) / 255;
            }
        }
    }
    mesh.color_sets[target.set] =
        Channel<Vec4>(std::move(colors), mesh.color_sets[target.set].name());
}

bool packs_in_frame(const FileDraft& file, const Payload& payload) {
    return (is_smoothed(payload) || !payload.directions.empty()) &&
           !section_of(file, payload.operation).object_space;
}

} // namespace

Target pack_target(const StageOptions& options) {
    return {
        static_cast<std::size_t>(options.pack_into.empty() ? options.pack_uv : options.color_set),
        options.pack_into};
}

void record_packing(Section& section, const StageOptions& options) {
    section.object_space = options.packing.space == PackingOptions::Space::object;
    section.signed_range = options.packing.range == PackingOptions::Range::signed_unit;
    section.weld_distance = options.outline.weld_distance;
}

bool is_blank(const Mesh& mesh, const Target& target) {
    const Array<Vec4> colors = mesh.color_sets[target.set].values();
    for (std::size_t which = 0; which < target.lanes.size(); ++which) {
        const int lane = target.lane(which);
        if (std::any_of(colors.begin(), colors.end(),
                        [&](const Vec4& c) { return c[lane] != 1; })) {
            return false;
        }
    }
    return true;
}

void check_payloads(std::span<FileDraft* const> files, const StageOptions& options) {
    for (FileDraft* file : files) {
        for (auto& entry : file->drafts) {
            check_draft(files, *file, entry.second, options);
        }
    }
}

void write_payloads(FileDraft& file) {
    std::vector<Draft*> drafts;
    drafts.reserve(file.drafts.size());
    for (auto& entry : file.drafts) {
        drafts.push_back(&entry.second);
    }
    parallel_each(drafts.size(), 1, [&](std::size_t index) {
        Draft& draft = *drafts[index];
        bool needs_frame = false;
        for (const Payload& payload : draft.payloads) {
            add_missing_normals(draft, file.history.bare.format);
            if (packs_in_frame(file, payload)) {
                require_tangents(draft, payload.operation);
                needs_frame = true;
            }
        }
        if (needs_frame && !draft.mesh.tangent_sets.empty()) {
            repair_tangents(draft);
        }
        add_missing_tangents(file, draft);
    });
    for (const Operation operation : operations) {
        smooth_directions(file, operation);
    }
    parallel_each(drafts.size(), 1, [&](std::size_t index) {
        Draft& draft = *drafts[index];
        for (const Payload& payload : draft.payloads) {
            const bool overwrote = holds_data(draft, payload.target);
            (payload.target.is_uv() ? write_uvs : write_colors)(file, draft, payload);
            draft.record.work[payload.operation]->claims.push_back(
                {payload.content, payload.target, overwrote,
                 channel_digest(draft.mesh, payload.target)});
        }
    });
}

} // namespace leafwrap::pipeline
