#include "protocol.hpp"

#include "leafwrap/core/error.hpp"
#include "reach.hpp"

#include <algorithm>
#include <csignal>

namespace leafwrap::assimp {
namespace {

[[noreturn]] void fail_child(std::string_view what) {
    fail(Error::Kind::input,
         "Assimp {}; export the model as glTF, FBX or OBJ, and bake it in that format", what);
}

/// Each item is its size and its bytes. The total comes last, since importers print to stdout too.
class Encoder {
public:
    template <class T>
    void array(const Array<T>& items) {
        rope_.push_back(Array<std::uint64_t>{items.size()}.as<char>());
        rope_.push_back(items.template as<char>());
    }
    template <class T>
    void value(const T& item) {
        array(Array<T>{item});
    }
    template <class T>
    void channels(const std::vector<Channel<T>>& sets) {
        value(sets.size());
        for (const Channel<T>& set : sets) {
            array(to_bytes(set.name()));
            array(set.values());
        }
    }
    Rope finish() {
        rope_.push_back(Array<std::uint64_t>{byte_count(rope_)}.as<char>());
        return std::move(rope_);
    }

private:
    Rope rope_;
};

class Decoder {
public:
    explicit Decoder(std::string_view output) {
        rest_ = output.substr(output.size() - std::min(output.size(), sizeof(std::uint64_t)));
        const std::uint64_t total = take<std::uint64_t>(1)[0];
        output.remove_suffix(sizeof total);
        check(total <= output.size());
        rest_ = output.substr(output.size() - total);
    }

    template <class T>
    Array<T> array() {
        return take<T>(take<std::uint64_t>(1)[0]);
    }
    template <class T>
    T value() {
        const Array<T> items = array<T>();
        check(items.size() == 1);
        return items[0];
    }
    template <class T>
    std::vector<Channel<T>> channels(std::size_t vertices) {
        std::vector<Channel<T>> sets;
        for (auto count = value<std::size_t>(); count > 0; --count) {
            std::string name(as_text(array<char>()));
            sets.emplace_back(array<T>(), std::move(name));
            check(sets.back().values().size() == vertices);
        }
        return sets;
    }

private:
    static void check(bool sound) {
        if (!sound) {
            fail_child("gave a damaged answer");
        }
    }

    template <class T>
    Array<T> take(std::uint64_t count) {
        check(count <= rest_.size() / sizeof(T));
        Buffer<T> items(count);
        std::copy_n(rest_.begin(), count * sizeof(T), reinterpret_cast<char*>(items.data()));
        rest_.remove_prefix(count * sizeof(T));
        return items;
    }

    std::string_view rest_;
};

/// Assimp's messages may quote any bytes of a file.
std::string last_line(std::string_view errors) {
    constexpr std::size_t longest = 300;
    errors = errors.substr(0, errors.find_last_not_of("\r\n") + 1);
    std::string line(errors.substr(errors.rfind('\n') + 1, longest));
    std::replace_if(
        line.begin(), line.end(), [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return line;
}

} // namespace

std::vector<std::string> to_arguments(const Request& request) {
    return {std::string(assimp_child_argument), path_text(request.input.path),
            path_text(request.input.root), request.extension};
}

std::optional<Request> parse_request(std::span<const std::string> arguments) {
    if (arguments.size() != 3) {
        return std::nullopt;
    }
    return Request{{text_path(arguments[0]), text_path(arguments[1])}, arguments[2]};
}

Rope encode(const Reply& reply) {
    Encoder encoder;
    encoder.array(reply.file);
    encoder.array(reply.mtl);
    encoder.value(reply.extent);
    encoder.value<std::uint8_t>(reply.skinned ? 1 : 0);
    encoder.value(reply.meshes.size());
    for (const Mesh& mesh : reply.meshes) {
        encoder.array(mesh.positions);
        encoder.channels(std::vector(mesh.normals.present() ? 1 : 0, mesh.normals));
        encoder.channels(mesh.tangent_sets);
        encoder.channels(mesh.uv_sets);
        encoder.channels(mesh.color_sets);
    }
    return encoder.finish();
}

Reply read_reply(const platform::ChildResult& child) {
    if (child.signal != 0) {
        fail_child(child.signal == SIGALRM ? "did not finish in time, and was stopped"
                                           : fmt::format("crashed (signal {})", child.signal));
    }
    if (child.exit_code != 0) {
        fail_child(child.exit_code == failed_status
                       ? last_line(child.errors)
                       : fmt::format("crashed (exit status {})", child.exit_code));
    }
    Decoder decoder(as_text(child.output));
    Reply reply{.file = decoder.array<char>(),
                .mtl = decoder.array<char>(),
                .extent = decoder.value<Extent>(),
                .skinned = decoder.value<std::uint8_t>() != 0};
    for (auto count = decoder.value<std::size_t>(); count > 0; --count) {
        Mesh& mesh = reply.meshes.emplace_back();
        mesh.positions = decoder.array<Vec3>();
        const std::size_t vertices = mesh.positions.size();
        if (const auto normals = decoder.channels<Vec3>(vertices); !normals.empty()) {
            mesh.normals = normals.front();
        }
        mesh.tangent_sets = decoder.channels<Vec4>(vertices);
        mesh.uv_sets = decoder.channels<Vec2>(vertices);
        mesh.color_sets = decoder.channels<Vec4>(vertices);
    }
    return reply;
}

Reply ask_child(const Request& request, const Rope& input) {
    return read_reply(platform::run_self(to_arguments(request), input));
}

} // namespace leafwrap::assimp
