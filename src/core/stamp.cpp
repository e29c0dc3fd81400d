#include "leafwrap/core/stamp.hpp"

#include "leafwrap/core/error.hpp"

#include <nlohmann/json.hpp>

namespace leafwrap {
namespace {

using Json = nlohmann::json;

constexpr int stamp_version = 1;
constexpr std::string_view all_lanes = "rgba";

// Each struct lists its keys once, for both Reader and Writer.

template <class Visit>
void fields(Claim& claim, const Visit& visit) {
    visit("content", claim.content);
    visit("set", claim.target.set);
    visit("lanes", claim.target.lanes);
    visit("overwrote", claim.overwrote);
    visit("digest", claim.digest);
}

template <class Visit>
void fields(Work& work, const Visit& visit) {
    visit("adds_tangents", work.adds_tangents);
    visit("channels", work.claims);
}

template <class Visit>
void fields(MeshRecord& record, const Visit& visit) {
    visit("part", record.part);
    visit("vertices", record.vertices);
    visit("uv_sets", record.uv_sets);
    visit("color_sets", record.color_sets);
    visit("normals", record.normals);
    visit("tangents", record.tangents);
    visit("tangent_splits", record.tangent_splits);
    visit("wrapped", record.wrapped);
    visit("lost_tangents", record.lost_tangents);
    visit("twins", record.twins);
    visit("single_sided", record.single_sided);
    visit("wrap", record.work.wrap);
    visit("outline", record.work.outline);
}

template <class Visit>
void fields(Section& section, const Visit& visit) {
    visit("method", section.method);
    visit("settings", section.settings);
    visit("reference", section.reference);
    visit("baked", section.baked);
    visit("reference_lod", section.reference_lod);
    visit("reference_elsewhere", section.reference_elsewhere);
    visit("object_space", section.object_space);
    visit("signed_range", section.signed_range);
    visit("weld_distance", section.weld_distance);
}

template <class Visit>
void fields(Stamp& stamp, const Visit& visit) {
    visit("wrap", stamp.sections.wrap);
    visit("outline", stamp.sections.outline);
    visit("meshes", stamp.meshes);
}

template <class T>
concept Nested = std::is_class_v<T>;

/// Leaves out what is zero, false or empty.
struct Writer {
    Json& object;

    template <class T>
    static Json of(T& value) {
        Json nested = Json::object();
        fields(value, Writer{nested});
        return nested;
    }
    template <class T>
    void operator()(const char* key, T& value) const {
        if (value != T{}) {
            object[key] = value;
        }
    }
    template <class T>
    void operator()(const char* key, std::optional<T>& value) const {
        if (value) {
            object[key] = of(*value);
        }
    }
    template <Nested T>
    void operator()(const char* key, std::vector<T>& values) const {
        for (T& value : values) {
            object[key].push_back(of(value));
        }
    }
};

struct Reader {
    const Json& object;

    template <class T>
    void operator()(const char* key, T& value) const {
        if (!object.contains(key)) {
            return;
        }
        // A fraction need not fit the integer that it would be cast to.
        if (!std::is_floating_point_v<T> && std::any_of(object[key].begin(), object[key].end(),
                                                        std::mem_fn(&Json::is_number_float))) {
            throw std::domain_error(key);
        }
        object[key].get_to(value);
    }
    template <class T>
    void operator()(const char* key, std::optional<T>& value) const {
        if (object.contains(key)) {
            fields(value.emplace(), Reader{object[key]});
        }
    }
    template <Nested T>
    void operator()(const char* key, std::vector<T>& values) const {
        if (object.contains(key)) {
            for (const Json& item : object[key]) {
                fields(values.emplace_back(), Reader{item});
            }
        }
    }
};

void check_lanes(const Stamp& stamp) {
    for (const MeshRecord& record : stamp.meshes) {
        for (const Operation operation : operations) {
            for (const Claim& claim : record.work[operation].value_or(Work{}).claims) {
                if (claim.target.lanes.find_first_not_of(all_lanes) != std::string::npos ||
                    claim.target.lanes.size() > all_lanes.size()) {
                    throw std::domain_error("lanes");
                }
            }
        }
    }
}

} // namespace

int Target::lane(std::size_t which) const { return static_cast<int>(all_lanes.find(lanes[which])); }

bool Target::overlaps(const Target& other) const {
    return set == other.set &&
           (is_uv() ? other.is_uv() : lanes.find_first_of(other.lanes) != std::string::npos);
}

std::string Target::describe() const {
    return is_uv() ? fmt::format("UV set {}", set) : fmt::format("colour set {} ({})", set, lanes);
}

Stamp parse_stamp(const std::string& json) {
    Stamp stamp;
    if (json.empty()) {
        return stamp;
    }
    int version = 0;
    try {
        const Json object = Json::parse(json);
        Reader{object}("version", version);
        if (version == stamp_version) {
            fields(stamp, Reader{object});
            check_lanes(stamp);
            return stamp;
        }
    } catch (const std::exception&) {
        version = 0;
    }
    if (version > stamp_version) {
        fail(Error::Kind::input,
             "was baked by a later leafwrap (stamp version {}); upgrade, or bake from the original",
             version);
    }
    fail(Error::Kind::input, "has a damaged leafwrap stamp; bake from the original");
}

std::string to_json(const Stamp& stamp) {
    Stamp copy = stamp;
    Json object = Writer::of(copy);
    object["version"] = stamp_version;
    return object.dump(-1, ' ', true);
}

} // namespace leafwrap
