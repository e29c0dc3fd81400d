#include "objects.hpp"

namespace leafwrap::fbx {

const Record& Properties::find(std::string_view name) const {
    static const Record missing;
    for (const Record* holder : {owner_, defaults_}) {
        if (holder == nullptr) {
            continue;
        }
        for (const Record& property : (*holder)["Properties70"].children) {
            if (!property.values.empty() && as_text(property.values.front().data) == name) {
                return property;
            }
        }
    }
    return missing;
}

std::string Properties::text(std::string_view name) const { return find(name).text(value_at); }

double Properties::number(std::string_view name, double fallback) const {
    return find(name).number(value_at).value_or(fallback);
}

std::int64_t Properties::integer(std::string_view name, std::int64_t fallback) const {
    return find(name).integer(value_at).value_or(fallback);
}

Vec3d Properties::vector(std::string_view name, double fallback) const {
    const Record& property = find(name);
    return {property.number(value_at).value_or(fallback),
            property.number(value_at + 1).value_or(fallback),
            property.number(value_at + 2).value_or(fallback)};
}

std::string Object::name() const {
    // Binary files store "name\0\1Class", and ASCII files "Class::name".
    const std::string stored = record->text(1);
    if (const std::size_t end = stored.find('\0'); end != std::string::npos) {
        return stored.substr(0, end);
    }
    const std::size_t colons = stored.find("::");
    return colons == std::string::npos ? stored : stored.substr(colons + 2);
}

std::vector<const Object*> Object::children_of_type(std::string_view type) const {
    std::vector<const Object*> found;
    for (const Link& link : children) {
        if (link.object->is(type) && link.property.empty()) {
            found.push_back(link.object);
        }
    }
    return found;
}

Objects::Objects(const Record& root) {
    std::map<std::string, const Record*, std::less<>> templates;
    for (const Record* type : root["Definitions"].all("ObjectType")) {
        templates.emplace(type->text(), type->find("PropertyTemplate"));
    }
    for (const Record& record : root["Objects"].children) {
        // Id 0 is the scene's root, which has no record.
        if (const std::int64_t id = record.integer().value_or(0); id != 0) {
            by_id_.emplace(id, objects_.size());
        }
        const auto defaults = templates.find(record.name);
        objects_.push_back(
            {objects_.size(), &record,
             Properties(record, defaults == templates.end() ? nullptr : defaults->second)});
    }
    const std::vector<Record>& connections = root["Connections"].children;
    for (std::size_t i = 0; i < connections.size(); ++i) {
        const std::string kind = connections[i].text();
        const auto child = by_id_.find(connections[i].integer(1).value_or(0));
        const auto parent = by_id_.find(connections[i].integer(2).value_or(0));
        if ((kind == "OO" || kind == "OP") && child != by_id_.end() && parent != by_id_.end()) {
            Object& above = objects_[parent->second];
            Object& below = objects_[child->second];
            above.children.push_back({&below, i, connections[i].text(3)});
            below.deforming_parents += above.is("Geometry") || above.is("Deformer") ? 1 : 0;
        }
    }
}

std::vector<const Object*> Objects::of_type(std::string_view type) const {
    std::vector<const Object*> found;
    for (const Object& object : objects_) {
        if (object.is(type)) {
            found.push_back(&object);
        }
    }
    return found;
}

std::int64_t Objects::unused_id_after(std::int64_t id) const {
    do {
        ++id;
    } while (by_id_.contains(id));
    return id;
}

} // namespace leafwrap::fbx
