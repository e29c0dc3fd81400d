#pragma once

#include "leafwrap/core/math.hpp"
#include "record.hpp"

#include <map>
#include <unordered_map>

namespace leafwrap::fbx {

/// The `P` records of a Properties70: name, type, label, flags, then the value.
class Properties {
public:
    static constexpr std::size_t value_at = 4;

    /// `defaults` is the PropertyTemplate of the owner's type, if there is one.
    explicit Properties(const Record& owner, const Record* defaults = nullptr)
        : owner_(&owner), defaults_(defaults) {}

    std::string text(std::string_view name) const;
    double number(std::string_view name, double fallback) const;
    std::int64_t integer(std::string_view name, std::int64_t fallback) const;
    Vec3d vector(std::string_view name, double fallback = 0) const;

private:
    const Record& find(std::string_view name) const;

    const Record* owner_;
    const Record* defaults_;
};

/// One record of the Objects section, with its connections in file order.
struct Object {
    struct Link {
        const Object* object = nullptr;
        /// The index of the record in the Connections section.
        std::size_t connection = 0;
        /// The parent's property that the child drives, or empty.
        std::string property;
    };

    /// The index of the record in the Objects section.
    std::size_t index = 0;
    const Record* record = nullptr;
    Properties properties;
    std::vector<Link> children;
    /// The geometries and deformers that it hangs below.
    std::size_t deforming_parents = 0;

    bool is(std::string_view type) const { return record->name == type; }
    /// "Mesh", "LodGroup", "Skin".
    std::string subtype() const { return record->text(2); }
    /// Without the class that the file stores with it.
    std::string name() const;
    std::vector<const Object*> children_of_type(std::string_view type) const;
};

/// A file's objects in file order. They point to each other and to the file's records.
class Objects {
public:
    explicit Objects(const Record& root);
    Objects(const Objects&) = delete;
    Objects& operator=(const Objects&) = delete;

    const std::vector<Object>& all() const { return objects_; }
    std::vector<const Object*> of_type(std::string_view type) const;
    /// The lowest id above `id` that no object has.
    std::int64_t unused_id_after(std::int64_t id) const;

private:
    std::vector<Object> objects_;
    std::unordered_map<std::int64_t, std::size_t> by_id_;
};

} // namespace leafwrap::fbx
