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
        for (const Json& run : list(json, "runs")) {
            entry.runs.push_back(as_whole(run, "runs"));
        }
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
        if (!entry.runs.empty()) {
            json["runs"] = entry.runs;
        }
        layout["primitives"].push_back(std::move(json));
    }
    if (!layout.empty()) {
        stamp["layout"] = std::move(layout);
    }
}

} // namespace

Stamp read_stamp(const Json& root) {
    const Json& extras = member(member(root, "asset"), "extras");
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
    Json& extras = root["asset"]["extras"];
    // Extras may be of any type, but only an object has room for the stamp.
    if (!extras.is_null() && !extras.is_object()) {
        extras = Json::object({{"value", std::move(extras)}});
    }
    extras["leafwrap"] = std::move(json);
}

} // namespace leafwrap::gltf
