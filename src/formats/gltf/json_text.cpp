#include "json.hpp"

#include "leafwrap/core/limits.hpp"

#include <algorithm>

namespace leafwrap::gltf {
namespace {

/// The library's own tree builder respells numbers, has no depth limit, and takes quadratic time
/// over a large ordered object.
class TreeBuilder final : public Json::json_sax_t {
public:
    Json take_root() { return std::move(values_.back()); }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(std::int64_t value) override {
        // Only a minus sign leads here, and "-0" is no integer.
        return value == 0 ? number_float(0, "-0") : add(value);
    }
    bool number_unsigned(std::uint64_t value) override { return add(value); }
    bool number_float(double /*value*/, const std::string& spelling) override {
        return add(Json::binary(std::vector<std::uint8_t>(spelling.begin(), spelling.end())));
    }
    bool string(std::string& value) override { return add(std::move(value)); }
    bool binary(Json::binary_t& /*value*/) override { return false; }
    bool key(std::string& name) override {
        keys_.push_back(std::move(name));
        return true;
    }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool start_object(std::size_t /*size*/) override { return open(); }

    bool end_array() override {
        const auto first = values_.begin() + starts_.back();
        return close(Json::array_t(std::move_iterator(first), std::move_iterator(values_.end())));
    }

    bool end_object() override {
        // The last of two equal keys counts. Only users' own maps are too large to search.
        constexpr std::size_t largest_searched = 64;
        const std::size_t count = values_.size() - starts_.back();
        Json::object_t object;
        object.reserve(count);
        for (std::size_t left = count; left > 0; --left) {
            std::string& name = keys_[keys_.size() - left];
            Json& value = values_[values_.size() - left];
            if (count <= largest_searched) {
                object[name] = std::move(value);
            } else {
                object.emplace_back(std::move(name), std::move(value));
            }
        }
        keys_.resize(keys_.size() - count);
        return close(std::move(object));
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const Json::exception& error) override {
        // The library's message starts with its own tags and ends with any amount of the input.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(" - ") == std::string_view::npos ? cause.find(' ') + 1
                                                                        : cause.find(" - ") + 3);
        damaged("the JSON is cut short or invalid at byte {} ({:.100})", position,
                cause.substr(0, cause.find("; last read")));
    }

private:
    bool add(Json value) {
        values_.push_back(std::move(value));
        return true;
    }
    bool open() {
        starts_.push_back(values_.size());
        limits::check(starts_.size(), limits::nesting, "levels of nested JSON");
        return true;
    }
    bool close(Json container) {
        values_.resize(starts_.back());
        starts_.pop_back();
        return add(std::move(container));
    }

    /// The finished members of every open container, and where each container's start.
    std::vector<Json> values_;
    std::vector<std::string> keys_;
    std::vector<std::size_t> starts_;
};

struct Printer {
    const TextStyle& style;
    std::string out;

    void new_line(std::size_t depth) {
        out += style.newline;
        for (std::size_t level = 0; level < depth && !style.indent.empty(); ++level) {
            out += style.indent;
        }
    }

    void quote(const std::string& value) {
        const auto plain = [](unsigned char c) {
            return c >= ' ' && c <= '~' && c != '"' && c != '\\';
        };
        if (std::all_of(value.begin(), value.end(), plain)) {
            out.append(1, '"').append(value).append(1, '"');
        } else {
            out += Json(value).dump(-1, ' ', false, Json::error_handler_t::replace);
        }
    }

    void print_container(const Json& container, std::size_t depth) {
        out += container.is_object() ? '{' : '[';
        for (auto item = container.begin(); item != container.end(); ++item) {
            if (item != container.begin()) {
                out += ',';
            }
            new_line(depth + 1);
            if (container.is_object()) {
                quote(item.key());
                out += style.newline.empty() ? ":" : ": ";
            }
            print(*item, depth + 1);
        }
        if (!container.empty()) {
            new_line(depth);
        }
        out += container.is_object() ? '}' : ']';
    }

    void print(const Json& value, std::size_t depth) {
        if (value.is_structured()) {
            print_container(value, depth);
        } else if (value.is_binary()) {
            out.append(value.get_binary().begin(), value.get_binary().end());
        } else if (value.is_string()) {
            quote(value.get_ref<const std::string&>());
        } else if (value.is_number_unsigned()) {
            out += std::to_string(value.get<std::uint64_t>());
        } else {
            out += value.dump();
        }
    }
};

} // namespace

Json parse_json(std::string_view text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        fail(Error::Kind::input, "the JSON is saved as UTF-16; save it as UTF-8, as glTF requires");
    }
    TreeBuilder builder;
    Json::sax_parse(text.data(), text.data() + text.size(), &builder);
    return builder.take_root();
}

TextStyle style_of(std::string_view text) {
    const std::string_view opening = text.substr(0, text.find('"'));
    const std::size_t line_end = opening.rfind('\n');
    if (line_end == std::string_view::npos || opening.find('{') > line_end) {
        return {};
    }
    constexpr std::size_t widest_indent = 8;
    const std::string_view indent = opening.substr(line_end + 1, widest_indent);
    return {.newline = opening[line_end - 1] == '\r' ? "\r\n" : "\n",
            .indent = std::string(indent.substr(0, indent.find_first_not_of(" \t")))};
}

std::string print_json(const Json& value, const TextStyle& style) {
    Printer printer{style, {}};
    printer.print(value, 0);
    return std::move(printer.out) + style.newline;
}

} // namespace leafwrap::gltf
