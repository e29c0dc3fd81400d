#include "uri.hpp"

#include "leafwrap/core/base64.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace leafwrap::gltf {
namespace {

/// In lower case, or empty. One letter before a colon is a Windows drive.
std::string scheme_of(std::string_view uri) {
    std::string scheme;
    for (const unsigned char c : uri) {
        if (c == ':' && scheme.size() > 1) {
            return scheme;
        }
        if (std::isalnum(c) == 0 && c != '+' && c != '-' && c != '.') {
            break;
        }
        scheme += static_cast<char>(std::tolower(c));
    }
    return {};
}

/// A percent sign with no two hex digits after it stands for itself.
std::string percent_decode(std::string_view uri) {
    std::string decoded;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = uri.data() + at + 1;
        if (uri[at] == '%' && at + 2 < uri.size() &&
            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            decoded += static_cast<char>(byte);
            at += 2;
        } else {
            decoded += uri[at];
        }
    }
    return decoded;
}

} // namespace

bool is_data_uri(std::string_view uri) { return scheme_of(uri) == "data"; }

std::optional<Bytes> read_data_uri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) {
        return std::nullopt;
    }
    std::string_view payload = uri.substr(comma + 1);
    std::string decoded;
    if (payload.find('%') != std::string_view::npos) {
        payload = decoded = percent_decode(payload);
    }
    return uri.substr(0, comma).ends_with(";base64") ? from_base64(payload)
                                                     : to_bytes(std::string(payload));
}

std::string make_data_uri(const Bytes& bytes) {
    return "data:application/octet-stream;base64," + to_base64(as_text(bytes));
}

std::optional<std::string> uri_to_path(std::string_view uri) {
    constexpr std::string_view local_file = "file:///";
    if (uri.starts_with(local_file)) {
        const bool has_drive = uri.substr(local_file.size()).find(':') == 1;
        uri.remove_prefix(local_file.size() - (has_drive ? 0 : 1));
    }
    if (uri.empty() || !scheme_of(uri).empty()) {
        return std::nullopt;
    }
    std::string path = percent_decode(uri);
    std::replace(path.begin(), path.end(), '\\', '/');
    if (path.starts_with("//") || path.find('\0') != std::string::npos) {
        return std::nullopt;
    }
    return path;
}

std::string path_to_uri(std::string_view path) {
    constexpr std::string_view plain_marks = "-._~/()";
    std::string uri;
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        if (std::isalnum(byte) != 0 || plain_marks.find(c) != std::string_view::npos) {
            uri += c;
        } else {
            uri += fmt::format("%{:02X}", byte);
        }
    }
    return uri;
}

} // namespace leafwrap::gltf
