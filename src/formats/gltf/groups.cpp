#include "groups.hpp"

#include "leafwrap/core/limits.hpp"
#include "leafwrap/core/parallel.hpp"

#include <algorithm>
#include <numeric>

namespace leafwrap::gltf {
namespace {

/// Equal for primitives with the same vertices, whatever the order of their keys.
std::vector<std::map<std::string, std::size_t>> vertex_key(const File& file,
                                                           const Json& primitive) {
    std::vector<std::map<std::string, std::size_t>> key;
    const auto add = [&](const Json& attributes) {
        key.emplace_back();
        for (const auto& item : attributes.items()) {
            key.back()[item.key()] = as_index(item.value(), item.key(), file.accessors.size());
        }
    };
    add(member(primitive, "attributes"));
    for (const Json& target : list(primitive, "targets")) {
        if (!target.is_object()) {
            damaged("a morph target is not an object");
        }
        add(target);
    }
    if (const Json& draco = extension(primitive, draco_extension); !draco.is_null()) {
        key.push_back({{draco_extension, whole(draco, "bufferView")}});
    }
    return key;
}

/// An accessor with no view is zeros, or is filled by an extension. Its count is backed by no
/// bytes, so it may not ask for more memory than a file of this size could use.
void check_has_data(const File& file, std::size_t index) {
    const Accessor& accessor = file.accessors[index];
    if (!accessor.dense && (!accessor.sparse || accessor.count > file.byte_count)) {
        const Json& required = member(file.json, "extensionsRequired");
        fail(Error::Kind::input,
             "accessor {} should hold geometry but has no data{}; export the glTF again, with no "
             "compression other than Draco or meshopt",
             index, required.empty() ? "" : " (the file requires " + print_json(required) + ")");
    }
}

/// Groups primitives and counts them against the limits, before anything is decoded.
class Grouper {
public:
    explicit Grouper(const File& file) : file_(file) {}

    void add_mesh(std::size_t mesh) {
        const Json::array_t& primitives = list(list(file_.json, "meshes")[mesh], "primitives");
        std::map<std::vector<std::map<std::string, std::size_t>>, std::size_t> known;
        for (std::size_t i = 0; i < primitives.size(); ++i) {
            const Json& json = primitives[i];
            const auto position = file_.find_accessor(member(json, "attributes"), "POSITION", 3, 3);
            if (!position) {
                continue;
            }
            const std::size_t corners =
                file_.find_accessor(json, "indices", 1, 1).value_or(*position);
            const std::size_t count =
                triangle_count(whole(json, "mode", triangles_mode), file_.accessors[corners].count);
            if (count == 0) {
                continue;
            }
            const Json& draco = extension(json, draco_extension);
            if (member(member(draco, "attributes"), "POSITION").is_null()) {
                check_has_data(file_, *position);
            }
            if (draco.is_null()) {
                check_has_data(file_, corners);
            }
            const auto [found, added] = known.emplace(vertex_key(file_, json), groups.size());
            if (added) {
                groups.push_back({.mesh = mesh,
                                  .json = &json,
                                  .vertex_count = file_.accessors[*position].count});
                limits::check(vertices_ += groups.back().vertex_count, limits::vertices,
                              "vertices");
            }
            groups[found->second].slots.push_back({.primitive = i});
            limits::check(triangles_ += count, limits::triangles, "triangles");
        }
    }

    std::vector<Group> groups;

private:
    const File& file_;
    std::size_t vertices_ = 0;
    std::size_t triangles_ = 0;
};

Array<Triangle> read_triangles(const File& file, const Group& group, const Json& primitive) {
    if (group.draco) {
        return group.draco->indices().as<Triangle>();
    }
    const std::size_t mode = whole(primitive, "mode", triangles_mode);
    if (const auto indices = file.find_accessor(primitive, "indices", 1, 1)) {
        if (!is_index_type(file.accessors[*indices].shape.component)) {
            damaged("accessor {} holds indices but not unsigned integers", *indices);
        }
        return triangulate(mode, to_indices(file.rows(*indices)));
    }
    Buffer<std::uint32_t> corners(group.vertex_count);
    std::iota(corners.begin(), corners.end(), 0);
    return triangulate(mode, std::move(corners));
}

void check_counts(const File& file, const Group& group) {
    const auto check = [&](const Json& attributes, bool compressible) {
        for (const auto& item : attributes.items()) {
            const std::size_t count = file.accessors[as_whole(item.value(), item.key())].count;
            if (count != group.vertex_count && !(compressible && group.draco_id(item.key()))) {
                damaged("mesh {} has {} positions but {} of {}", group.mesh, group.vertex_count,
                        count, item.key());
            }
        }
    };
    check(member(*group.json, "attributes"), true);
    for (const Json& target : list(*group.json, "targets")) {
        check(target, false);
    }
}

bool runs_fit(const std::vector<std::size_t>& runs, const Slot& first, const Slot& second) {
    std::array<std::size_t, 2> totals{};
    for (std::size_t i = 0; i < runs.size(); ++i) {
        totals.at(i % 2) += std::min(runs[i], static_cast<std::size_t>(limits::triangles));
    }
    return second.primitive == first.primitive + 1 && totals[0] == first.triangles.size() &&
           totals[1] > 0 && totals[1] <= second.triangles.size();
}

void decode(const File& file, const Record& record, Group& group) {
    if (const Json& draco = extension(*group.json, draco_extension); !draco.is_null()) {
        const std::size_t view =
            as_index(member(draco, "bufferView"), "bufferView", file.views.size());
        const std::size_t corners =
            whole(*group.json, "indices", whole(member(*group.json, "attributes"), "POSITION"));
        // Encoders are known to declare the count that the mesh had before they split it.
        group.vertex_count =
            group.draco.emplace(file.views[view].plain.values(), file.accessors[corners].count)
                .vertex_count();
    }
    check_counts(file, group);
    const Json::array_t& primitives = list(list(file.json, "meshes")[group.mesh], "primitives");
    for (Slot& slot : group.slots) {
        slot.triangles = read_triangles(file, group, primitives[slot.primitive]);
    }
    for (std::size_t i = 0; i + 1 < group.slots.size(); ++i) {
        const auto found = record.primitives.find({group.mesh, group.slots[i].primitive});
        if (found != record.primitives.end() &&
            runs_fit(found->second.runs, group.slots[i], group.slots[i + 1])) {
            group.slots[i++].runs = found->second.runs;
        }
    }
}

template <class T>
Channel<T> read_channel(const std::shared_ptr<const File>& file, const Group& group,
                        const std::string& name, std::size_t narrowest = sizeof(T) / 4) {
    constexpr std::size_t width = sizeof(T) / 4;
    if (!file->find_accessor(member(*group.json, "attributes"), name, narrowest, width)) {
        return {};
    }
    const Group vertices{.json = group.json, .draco = group.draco};
    return Channel<T>(
        [file, vertices, name] { return to_floats(vertices.rows(*file, name), width).as<T>(); });
}

template <class T>
std::vector<Channel<T>> read_sets(const std::shared_ptr<const File>& file, const Group& group,
                                  std::string_view prefix, std::size_t narrowest) {
    std::vector<Channel<T>> sets;
    for (;;) {
        auto set =
            read_channel<T>(file, group, fmt::format("{}_{}", prefix, sets.size()), narrowest);
        if (!set.present()) {
            return sets;
        }
        sets.push_back(std::move(set));
    }
}

void read_slots(const Group& group, Mesh& mesh) {
    std::vector<Array<Triangle>> lists;
    std::vector<std::size_t> used(group.slots.size());
    Buffer<std::uint32_t> slots;
    const auto take = [&](std::size_t slot, std::size_t count) {
        lists.push_back(group.slots[slot].triangles.slice(used[slot], count));
        used[slot] += count;
        if (group.slots.size() > 1) {
            slots.resize(slots.size() + count);
            std::fill(slots.end() - count, slots.end(), slot);
        }
    };
    for (std::size_t slot = 0; slot < group.slots.size(); ++slot) {
        const std::vector<std::size_t>& runs = group.slots[slot].runs;
        for (std::size_t run = 0; run < runs.size(); ++run) {
            take(slot + run % 2, runs[run]);
        }
        take(slot, group.slots[slot].triangles.size() - used[slot]);
    }
    mesh.triangles = join(lists);
    mesh.slots = std::move(slots);
}

} // namespace

std::optional<std::size_t> Group::draco_id(std::string_view attribute) const {
    const Json& id = member(member(extension(*json, draco_extension), "attributes"), attribute);
    return id.is_null() ? std::nullopt : std::optional(as_whole(id, attribute));
}

Rows Group::rows(const File& file, std::string_view attribute) const {
    const Json& attributes = member(*json, "attributes");
    const std::size_t accessor = whole(attributes, attribute);
    const auto id = draco_id(attribute);
    if (!draco || !id) {
        return file.rows(accessor);
    }
    return restore_range(draco->attribute(*id, file.accessors[accessor].shape), attribute,
                         !attributes.contains("WEIGHTS_1"));
}

std::vector<Group> read_groups(const File& file, const Record& record) {
    std::vector<bool> drawn(list(file.json, "meshes").size());
    for (const Json& node : list(file.json, "nodes")) {
        if (const auto mesh = optional_index(node, "mesh", drawn.size())) {
            drawn[*mesh] = true;
        }
    }
    Grouper grouper(file);
    for (std::size_t mesh = 0; mesh < drawn.size(); ++mesh) {
        if (drawn[mesh]) {
            grouper.add_mesh(mesh);
        }
    }
    std::vector<Group> groups = std::move(grouper.groups);
    // Only Draco's decoding is slow enough to be worth waking threads for.
    const bool slow = std::any_of(groups.begin(), groups.end(), [](const Group& group) {
        return !extension(*group.json, draco_extension).is_null();
    });
    parallel_each(groups.size(), slow ? 1 : light_grain,
                  [&](std::size_t i) { decode(file, record, groups[i]); });
    return groups;
}

Mesh read_mesh(const std::shared_ptr<const File>& file, const Group& group) {
    Mesh mesh{.name = text(list(file->json, "meshes")[group.mesh], "name"),
              .positions = read_channel<Vec3>(file, group, "POSITION").values(),
              .normals = read_channel<Vec3>(file, group, "NORMAL"),
              .uv_sets = read_sets<Vec2>(file, group, "TEXCOORD", 2),
              .color_sets = read_sets<Vec4>(file, group, "COLOR", 3)};
    if (auto tangents = read_channel<Vec4>(file, group, "TANGENT"); tangents.present()) {
        mesh.tangent_sets.push_back(std::move(tangents));
    }
    read_slots(group, mesh);
    return mesh;
}

Array<Triangle> join(const std::vector<Array<Triangle>>& lists) {
    Rope rope;
    for (const Array<Triangle>& triangles : lists) {
        rope.push_back(triangles.as<char>());
    }
    return flatten(rope).as<Triangle>();
}

} // namespace leafwrap::gltf
