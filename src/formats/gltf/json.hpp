#pragma once

#include "leafwrap/core/error.hpp"

#include <nlohmann/json.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace leafwrap::gltf {

/// Keeps key order. A parsed number that is no 64-bit integer keeps its spelling, as a binary
/// value, so read numbers through the functions below.
using Json = nlohmann::ordered_json;

/// How JSON text is laid out. With no newline it is one line with no spaces.
struct TextStyle {
    std::string newline;
    std::string indent;
};

Json parse_json(std::string_view text);
TextStyle style_of(std::string_view text);
std::string print_json(const Json& value, const TextStyle& style = {});

template <class... Args>
[[noreturn]] void damaged(fmt::format_string<Args...> cause, Args&&... args) {
    fail(Error::Kind::input, "{}; export the glTF again",
         fmt::format(cause, std::forward<Args>(args)...));
}

// A member that is absent or null gives the fallback. One of the wrong type is an input Error.

const Json& member(const Json& object, std::string_view key);
const Json& extension(const Json& object, std::string_view name);
const Json::array_t& list(const Json& object, std::string_view key);
/// The members of the object at `key`, in order.
const Json::object_t& members(const Json& object, std::string_view key);
/// Whether the array at `key` holds this string.
bool lists(const Json& object, std::string_view key, const std::string& name);
std::string text(const Json& object, std::string_view key);
bool flag(const Json& object, std::string_view key);
double number(const Json& object, std::string_view key, double fallback);
/// Fills `values` if the member is there.
void read_numbers(const Json& object, std::string_view key, std::span<double> values);
/// A count, an offset or an index: small enough that sums and strides cannot overflow.
std::size_t whole(const Json& object, std::string_view key, std::size_t fallback = 0);
std::size_t as_whole(const Json& value, std::string_view what);
/// An index into a list of `count` things.
std::size_t as_index(const Json& value, std::string_view what, std::size_t count);
std::optional<std::size_t> optional_index(const Json& object, std::string_view key,
                                          std::size_t count);

/// The elements of an array, or the values of an object, to change. Adds nothing if it is absent.
Json& existing(Json& object, std::string_view key);
Json& existing_extension(Json& object, std::string_view name);
void erase_extension(Json& object, const std::string& name);
/// Takes an extension off the document's lists of those used and required.
void drop_extension(Json& root, const std::string& name);
/// Sets a number that may be left out when it is 0.
void set_offset(Json& object, std::size_t offset);

/// Visits every member with this key at any depth, outside of users' extras.
void for_each_member(Json& root, std::string_view key, const std::function<void(Json&)>& visit);
void for_each_member(const Json& root, std::string_view key,
                     const std::function<void(const Json&)>& visit);

} // namespace leafwrap::gltf
