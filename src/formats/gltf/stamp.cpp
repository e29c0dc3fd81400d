#include "stamp.hpp"

namespace leafwrap::gltf {
namespace {

std::optional<std::size_t> optional_whole(const Json& object, std::string_view key) {
    return member(object, key).is_null() ? std::nullopt : std::optional(whole(object, key));
}

void set_if(Json& object, const char* key, const std::optional<std::size_t>& value) {
    if (value) {
        object[key] = *value;
    }
}

Record read_record(const Json& stamp, const Json::array_t& materials) {
    const Json& layout = member(stamp, "layout");
    Record record{.first_accessor = optional_whole(layout, "firstAccessor"),
                  .first_view = optional_whole(layout, "firstBufferView")};
    for (const Json& json : list(stamp, "materials")) {
        Record::Material entry{whole(json, "index"), text(json, "name"),
                               optional_whole(json, "cloneOf")};
        if (entry.index < materials.size() && text(materials[entry.index], "name") == entry.name &&
            materials[entry.index].is_object() && !flag(materials[entry.index], "doubleSided")) {
            record.materials.push_back(std::move(entry));
        }
    }
    for (const Json& json : list(layout, "primitives")) {
        Record::Primitive& entry = record.primitives[{whole(json, "mesh"), whole(json, "index")}];
        entry.index_type = optional_whole(json, "indexType");
        entry.mode = optional_whole(json, "mode");
        for (const Json& run : list(json, "runs")) {
            entry.runs.push_back(as_whole(run, "runs"));
        }
    }
    for (const Json& json : list(layout, "accessors")) {
        record.accessors[whole(json, "index")] = {optional_whole(json, "copyOf"),
                                                  flag(json, "addedAlpha")};
    }
    return record;
}

void write_record(Json& stamp, const Record& record) {
    for (const Record::Material& entry : record.materials) {
        Json json = {{"index", entry.index}, {"name", entry.name}};
        set_if(json, "cloneOf", entry.clone_of);
        stamp["materials"].push_back(std::move(json));
    }
    Json layout;
    set_if(layout, "firstAccessor", record.first_accessor);
    set_if(layout, "firstBufferView", record.first_view);
    for (const auto& [place, entry] : record.primitives) {
        Json json = {{"mesh", place.first}, {"index", place.second}};
        set_if(json, "indexType", entry.index_type);
        set_if(json, "mode", entry.mode);
        if (!entry.runs.empty()) {
            json["runs"] = entry.runs;
        }
        layout["primitives"].push_back(std::move(json));
    }
    for (const auto& [index, entry] : record.accessors) {
        Json json = {{"index", index}};
        set_if(json, "copyOf", entry.copy_of);
        if (entry.added_alpha) {
            json["addedAlpha"] = true;
        }
        layout["accessors"].push_back(std::move(json));
    }
    if (!layout.empty()) {
        stamp["layout"] = std::move(layout);
    }
}

/// Extras may be of any type, but only an object has room for the stamp.
bool has_room(const Json& holder) {
    const Json& extras = member(holder, "extras");
    return extras.is_null() || extras.is_object();
}

template <class Root>
Root& stamp_holder(Root& root) {
    return has_room(root["asset"]) || list(root, "buffers").empty() ? root["asset"]
                                                                    : root["buffers"][0];
}

} // namespace

Stamp read_stamp(const Json& root) {
    const Json& extras = member(stamp_holder(root), "extras");
    if (!extras.contains("leafwrap")) {
        return {};
    }
    Json json = extras["leafwrap"];
    Stamp stamp;
    if (json.is_object()) {
        stamp.record = read_record(json, list(root, "materials"));
        json.erase("materials");
        json.erase("layout");
    }
    stamp.text = print_json(json);
    return stamp;
}

void write_stamp(Json& root, const Stamp& stamp) {
    Json json = parse_json(stamp.text);
    write_record(json, stamp.record);
    Json& holder = stamp_holder(root);
    if (!has_room(holder)) {
        fail(Error::Kind::refused,
             "'asset.extras' is no object, so it has no room for the stamp; make it one");
    }
    holder["extras"]["leafwrap"] = std::move(json);
}

} // namespace leafwrap::gltf
