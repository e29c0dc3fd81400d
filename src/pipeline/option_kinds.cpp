#include "option_kinds.hpp"

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace leafwrap::option_kinds {
namespace {

using Kind = OptionSpec::Kind;

/// `parse` gives nothing for text that it does not take.
template <class T, class Parse, class Print>
OptionSpec make(Kind kind, const std::string& range, At<T> at, const Parse& parse,
                const Print& print) {
    return {.kind = kind,
            .range = range,
            .set =
                [=](Options& options, std::string_view text) {
                    const std::optional<T> value = parse(text);
                    if (!value) {
                        fail(Error::Kind::usage, "'{}' is not allowed; use {}", text, range);
                    }
                    at(options) = *value;
                },
            .get = [=](const Options& options) -> std::string {
                Options copy = options;
                return print(at(copy));
            }};
}

/// The same, with `unset` as the word for no value.
template <class T, class Parse, class Print>
OptionSpec make_optional(Kind kind, const std::string& range, At<std::optional<T>> at,
                         const std::string& unset, const Parse& parse, const Print& print) {
    using Value = std::optional<T>;
    return make(
        kind, range, at,
        [=](std::string_view text) -> std::optional<Value> {
            const Value value = parse(text);
            return value || text == unset ? std::make_optional(value) : std::nullopt;
        },
        [=](const Value& value) { return value ? print(*value) : unset; });
}

std::vector<std::string_view> split_at_commas(std::string_view text) {
    std::vector<std::string_view> items;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        std::string_view item = text.substr(start, end - start);
        item.remove_prefix(std::min(item.find_first_not_of(' '), item.size()));
        items.push_back(item.substr(0, item.find_last_not_of(' ') + 1));
        start = end + 1;
    }
    return items;
}

template <class T>
std::optional<T> parse_number(std::string_view text, double low, double high) {
    double value = 0;
    const char* end = std::to_address(text.end());
    const auto parsed = fast_float::from_chars(std::to_address(text.begin()), end, value);
    const bool fits = parsed.ec == std::errc() && parsed.ptr == end && value >= low &&
                      value <= high && (!std::is_integral_v<T> || value == std::floor(value));
    return fits ? std::optional(static_cast<T>(value)) : std::nullopt;
}

std::optional<Vec3d> parse_vector(std::string_view text) {
    constexpr double largest = 1e9;
    const auto items = split_at_commas(text);
    Vec3d vector;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto value =
            items.size() == 3 ? parse_number<double>(items[axis], -largest, largest) : std::nullopt;
        if (!value) {
            return std::nullopt;
        }
        vector[static_cast<int>(axis)] = *value;
    }
    return vector;
}

std::optional<bool> parse_toggle(std::string_view text) {
    return text == "true" || text == "false" ? std::optional(text == "true") : std::nullopt;
}

const auto print_plain = [](const auto& value) { return fmt::format("{}", value); };
const auto print_vector = [](const auto& v) {
    return fmt::format("{},{},{}", v.x(), v.y(), v.z());
};

std::string print_list(Options options, At<std::vector<std::string>> at) {
    return fmt::format("{}", fmt::join(at(options), "\n"));
}

std::string range_of(double low, double high) { return fmt::format("{} to {}", low, high); }

template <class T>
auto within(double low, double high) {
    return [=](std::string_view text) { return parse_number<T>(text, low, high); };
}

} // namespace

OptionSpec number(At<float> at, double low, double high) {
    return make(Kind::number, range_of(low, high), at, within<float>(low, high), print_plain);
}

OptionSpec number(At<int> at, double low, double high) {
    return make(Kind::number, range_of(low, high), at, within<int>(low, high), print_plain);
}

OptionSpec number(At<std::optional<float>> at, double low, double high) {
    return make_optional(Kind::number, range_of(low, high), at, "auto", within<float>(low, high),
                         print_plain);
}

OptionSpec number(At<std::optional<int>> at, double low, double high) {
    return make_optional(Kind::number, range_of(low, high), at, "auto", within<int>(low, high),
                         print_plain);
}

OptionSpec toggle(At<bool> at) {
    return make(Kind::toggle, "true|false", at, &parse_toggle, print_plain);
}

OptionSpec toggle(At<std::optional<bool>> at) {
    OptionSpec spec =
        make_optional(Kind::text, "auto|true|false", at, "auto", &parse_toggle, print_plain);
    spec.choices = {"auto", "true", "false"};
    return spec;
}

OptionSpec vector(At<std::optional<Vec3d>> at) {
    return make_optional(Kind::text, "X,Y,Z", at, "auto", &parse_vector, print_vector);
}

OptionSpec direction(At<std::optional<Vec3>> at) {
    const auto parse = [](std::string_view text) -> std::optional<Vec3> {
        const Vec3 vector = parse_vector(text).value_or(Vec3d::Zero()).cast<float>();
        return std::isnormal(vector.squaredNorm()) ? std::optional(vector) : std::nullopt;
    };
    return make_optional(Kind::text, "X,Y,Z", at, "", parse, print_vector);
}

OptionSpec text(At<std::string> at, std::string range) {
    return {.range = std::move(range),
            .set = [at](Options& options, std::string_view value) { at(options) = value; },
            .get = [at](Options options) { return at(options); }};
}

OptionSpec path(At<std::string> at) {
    OptionSpec spec = text(at, "FILE");
    spec.kind = Kind::path;
    return spec;
}

OptionSpec indexed(std::vector<std::string> words, const std::function<void(Options&, int)>& set,
                   const std::function<int(Options&)>& get) {
    const std::string range = fmt::format("{}", fmt::join(words, "|"));
    return {.choices = words,
            .range = range,
            .set =
                [=](Options& options, std::string_view text) {
                    const auto found = std::find(words.begin(), words.end(), text);
                    if (found == words.end()) {
                        fail(Error::Kind::usage, "'{}' is not allowed; use {}", text, range);
                    }
                    set(options, static_cast<int>(found - words.begin()));
                },
            .get = [words, get](Options options) { return words.at(get(options)); }};
}

OptionSpec word(At<std::string> at, std::vector<std::string> words) {
    words.insert(words.begin(), "none");
    return indexed(
        words, [=](Options& options, int index) { at(options) = index == 0 ? "" : words[index]; },
        [=](Options& options) {
            const auto found = std::find(words.begin(), words.end(), at(options));
            return found == words.end() ? 0 : static_cast<int>(found - words.begin());
        });
}

OptionSpec globs(At<std::vector<std::string>> at) {
    return {
        .kind = Kind::list,
        .range = "GLOB",
        .set = [at](Options& options, std::string_view glob) { at(options).emplace_back(glob); },
        .get = [at](const Options& options) { return print_list(options, at); }};
}

OptionSpec some_of(At<std::vector<std::string>> at, const std::vector<std::string>& words) {
    OptionSpec spec = indexed(
        words, [=](Options& options, int index) { at(options).push_back(words[index]); }, {});
    spec.kind = Kind::list;
    spec.set = [add = spec.set](Options& options, std::string_view text) {
        for (const std::string_view item : split_at_commas(text)) {
            add(options, item);
        }
    };
    spec.get = [at](const Options& options) { return print_list(options, at); };
    return spec;
}

} // namespace leafwrap::option_kinds
