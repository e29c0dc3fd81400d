#include "glb.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/limits.hpp"

#include <bit>
#include <cstring>
#include <limits>

namespace leafwrap::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF data is used as it is stored");

constexpr std::size_t file_header = 12;
constexpr std::size_t chunk_header = 8;
constexpr std::uint32_t glb_magic = 0x46546C67;
constexpr std::uint32_t json_chunk = 0x4E4F534A;
constexpr std::uint32_t bin_chunk = 0x004E4942;

void need(const Bytes& bytes, std::size_t size) {
    if (size > bytes.size()) {
        fail(Error::Kind::input,
             "the GLB is cut short ({} bytes, where it needs {}); copy or export it again",
             bytes.size(), size);
    }
}

std::uint32_t word_at(const Bytes& bytes, std::size_t offset) {
    std::uint32_t word = 0;
    need(bytes, offset + sizeof word);
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

Bytes words(std::initializer_list<std::size_t> values) {
    Buffer<std::uint32_t> narrow(values.size());
    std::copy(values.begin(), values.end(), narrow.begin());
    return Array<std::uint32_t>(std::move(narrow)).as<char>();
}

} // namespace

Container open_container(const Bytes& bytes) {
    if (bytes.size() < sizeof glb_magic || word_at(bytes, 0) != glb_magic) {
        return {.json = bytes};
    }
    if (word_at(bytes, 4) != 2) {
        fail(Error::Kind::input, "this is GLB version {}; export it as glTF 2.0",
             word_at(bytes, 4));
    }
    need(bytes, word_at(bytes, 8));
    const Bytes file = bytes.slice(0, word_at(bytes, 8));
    if (word_at(file, file_header + 4) != json_chunk) {
        fail(Error::Kind::input, "the GLB does not start with a JSON chunk; export it again");
    }
    Container container{.binary = true};
    for (std::size_t at = file_header; at + chunk_header <= file.size();) {
        const std::size_t size = word_at(file, at);
        need(file, at + chunk_header + size);
        if (at == file_header) {
            container.json = file.slice(at + chunk_header, size);
        } else if (word_at(file, at + 4) == bin_chunk && !container.bin) {
            container.bin = file.slice(at + chunk_header, size);
        } else if (size > 0) {
            container.other_chunks.push_back(file.slice(at, chunk_header + size));
        }
        at += chunk_header + size;
    }
    return container;
}

Rope join_glb(std::string json, const Rope& bin, const Rope& other_chunks) {
    json.resize(round_up(json.size(), 4), ' ');
    Rope rope = {Bytes(), words({json.size(), json_chunk}), to_bytes(std::move(json))};
    if (std::size_t size = byte_count(bin); size > 0) {
        rope.push_back(words({round_up(size, 4), bin_chunk}));
        rope.insert(rope.end(), bin.begin(), bin.end());
        pad(rope, size, 4);
    }
    rope.insert(rope.end(), other_chunks.begin(), other_chunks.end());
    const std::size_t total = file_header + byte_count(rope);
    limits::check(total, std::numeric_limits<std::uint32_t>::max(), "bytes of GLB");
    rope.front() = words({glb_magic, 2, total});
    return rope;
}

void pad(Rope& rope, std::size_t& size, std::size_t alignment) {
    static const Bytes zeros = to_bytes(std::string(256, '\0'));
    if (const std::size_t gap = round_up(size, alignment) - size; gap > 0) {
        rope.push_back(zeros.slice(0, gap));
        size += gap;
    }
}

} // namespace leafwrap::gltf
