#include "json.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

namespace leafwrap::gltf {
namespace {

/// Past every limit on sizes, and its product with any stride fits 64 bits.
constexpr double largest_whole = 1ULL << 40;

const Json& typed(const Json& object, std::string_view key, Json::value_t type) {
    const Json& value = member(object, key);
    if (!value.is_null() && value.type() != type) {
        damaged("'{}' is not of type {}", key, Json(type).type_name());
    }
    return value;
}

double as_number(const Json& value, std::string_view what) {
    if (value.is_number()) {
        return value.get<double>();
    }
    if (!value.is_binary()) {
        damaged("'{}' is not a number", what);
    }
    const auto* first = reinterpret_cast<const char*>(value.get_binary().data());
    double result = 0;
    fast_float::from_chars(first, first + value.get_binary().size(), result);
    return result;
}

template <class Value, class Visit>
void walk(Value& value, std::string_view key, const Visit& visit) {
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (value.is_object() && item.key() == key) {
            visit(*item);
        } else if (item->is_structured() && (value.is_array() || item.key() != "extras")) {
            walk(*item, key, visit);
        }
    }
}

} // namespace

const Json& member(const Json& object, std::string_view key) {
    static const Json absent;
    if (object.is_object()) {
        for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
            if (name == key) {
                return value;
            }
        }
    } else if (!object.is_null()) {
        damaged("what should hold '{}' is not an object", key);
    }
    return absent;
}

const Json& extension(const Json& object, std::string_view name) {
    return member(member(object, "extensions"), name);
}

const Json::array_t& list(const Json& object, std::string_view key) {
    static const Json::array_t none;
    const Json& value = typed(object, key, Json::value_t::array);
    return value.is_null() ? none : value.get_ref<const Json::array_t&>();
}

const Json::object_t& members(const Json& object, std::string_view key) {
    static const Json::object_t none;
    const Json& value = typed(object, key, Json::value_t::object);
    return value.is_null() ? none : value.get_ref<const Json::object_t&>();
}

bool lists(const Json& object, std::string_view key, const std::string& name) {
    const Json::array_t& names = list(object, key);
    return std::find(names.begin(), names.end(), Json(name)) != names.end();
}

std::string text(const Json& object, std::string_view key) {
    const Json& value = typed(object, key, Json::value_t::string);
    return value.is_null() ? std::string() : value.get<std::string>();
}

bool flag(const Json& object, std::string_view key) {
    return typed(object, key, Json::value_t::boolean) == true;
}

double number(const Json& object, std::string_view key, double fallback) {
    const Json& value = member(object, key);
    return value.is_null() ? fallback : as_number(value, key);
}

void read_numbers(const Json& object, std::string_view key, std::span<double> values) {
    const Json::array_t& items = list(object, key);
    if (!items.empty() && items.size() != values.size()) {
        damaged("'{}' has {} numbers, not {}", key, items.size(), values.size());
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        values[i] = as_number(items[i], key);
    }
}

std::size_t whole(const Json& object, std::string_view key, std::size_t fallback) {
    const Json& value = member(object, key);
    return value.is_null() ? fallback : as_whole(value, key);
}

std::size_t as_whole(const Json& value, std::string_view what) {
    const double result = as_number(value, what);
    if (result < 0 || result > largest_whole || result != std::floor(result)) {
        damaged("'{}' is out of range ({})", what, result);
    }
    return static_cast<std::size_t>(result);
}

std::size_t as_index(const Json& value, std::string_view what, std::size_t count) {
    const std::size_t index = as_whole(value, what);
    if (index >= count) {
        damaged("'{}' has an index out of range ({}, of {})", what, index, count);
    }
    return index;
}

std::optional<std::size_t> optional_index(const Json& object, std::string_view key,
                                          std::size_t count) {
    const Json& value = member(object, key);
    return value.is_null() ? std::nullopt : std::optional(as_index(value, key, count));
}

Json& existing(Json& object, std::string_view key) {
    thread_local Json absent;
    const Json& value = member(object, key);
    return value.is_null() ? absent : const_cast<Json&>(value);
}

Json& existing_extension(Json& object, std::string_view name) {
    return existing(existing(object, "extensions"), name);
}

void erase_extension(Json& object, const std::string& name) {
    if (!extension(object, name).is_null()) {
        object["extensions"].erase(name);
        if (object["extensions"].empty()) {
            object.erase("extensions");
        }
    }
}

void drop_extension(Json& root, const std::string& name) {
    for (const char* key : {"extensionsUsed", "extensionsRequired"}) {
        if (lists(root, key, name)) {
            std::erase(root[key].get_ref<Json::array_t&>(), Json(name));
            if (root[key].empty()) {
                root.erase(key);
            }
        }
    }
}

void set_offset(Json& object, std::size_t offset) {
    if (offset != 0 || object.contains("byteOffset")) {
        object["byteOffset"] = offset;
    }
}

void for_each_member(Json& root, std::string_view key, const std::function<void(Json&)>& visit) {
    walk(root, key, visit);
}

void for_each_member(const Json& root, std::string_view key,
                     const std::function<void(const Json&)>& visit) {
    walk(root, key, visit);
}

} // namespace leafwrap::gltf
