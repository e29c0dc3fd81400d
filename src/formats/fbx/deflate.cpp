#include "deflate.hpp"

#include "damaged.hpp"

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <array>

// An extended stream is the original's blocks with the last no longer marked so, an empty stored
// block that brings it to a whole byte, and then the new blocks.

namespace leafwrap::fbx {
namespace {

constexpr std::size_t smallest_deflated = 128;
constexpr std::size_t largest_deflated = 16 << 20;
/// The level that the FBX SDK and Blender use, and the one that only stores.
constexpr int quick_level = 1;
constexpr int stored_level = 0;
/// A stream's first byte, where its matches may reach as far back as ours do.
constexpr char full_window = 0x78;
/// What follows an empty stored block's three bits of header: its length and the complement.
constexpr std::string_view empty_block_length("\0\0\xFF\xFF", 4);

[[noreturn]] void fail_to_inflate(std::size_t size) {
    fail_damaged("a compressed array does not inflate to its {} bytes", size);
}

template <class T>
auto own(T* made, void (*release)(T*)) {
    if (made == nullptr) {
        throw std::bad_alloc();
    }
    return std::unique_ptr<T, void (*)(T*)>(made, release);
}

/// `compress` is libdeflate's function for bare blocks or for a whole stream.
Bytes deflate_with(decltype(libdeflate_zlib_compress)& compress, int level, const Bytes& raw) {
    const auto deflater = own(libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    Buffer<char> packed(libdeflate_zlib_compress_bound(deflater.get(), raw.size()));
    packed.resize(compress(deflater.get(), raw.data(), raw.size(), packed.data(), packed.size()));
    return packed;
}

/// A place between two blocks, and the size and checksum of what comes out before it.
struct Boundary {
    std::uint64_t bit = 0;
    std::uint64_t size = 0;
    std::uint32_t checksum = 0;
};

struct Walk {
    /// The last three boundaries passed, in order. A bit of 0 stands for none.
    std::array<Boundary, 3> last;
    bool ended = false;
};

/// Inflates until the stream ends or more than `size` bytes have come out.
Walk walk_blocks(const Bytes& stream, std::size_t size) {
    // The parts of z_stream::data_type.
    constexpr int unused_bits = 7;
    constexpr int at_boundary = 128;

    Buffer<Bytef> discarded(1 << 18);
    z_stream inflater{};
    if (inflateInit(&inflater) != Z_OK) {
        throw std::bad_alloc();
    }
    inflater.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(stream.data()));
    inflater.avail_in = static_cast<uInt>(stream.size());
    Walk walk;
    int status = Z_OK;
    for (std::uint64_t produced = 0; status == Z_OK && produced <= size;) {
        inflater.next_out = discarded.data();
        inflater.avail_out = static_cast<uInt>(discarded.size());
        status = inflate(&inflater, Z_BLOCK);
        produced += discarded.size() - inflater.avail_out;
        if (status == Z_OK && produced <= size && (inflater.data_type & at_boundary) != 0) {
            const std::uint64_t bytes_read = stream.size() - inflater.avail_in;
            walk.last = {walk.last[1], walk.last[2],
                         Boundary{8 * bytes_read - (inflater.data_type & unused_bits), produced,
                                  static_cast<std::uint32_t>(inflater.adler)}};
        }
    }
    inflateEnd(&inflater);
    walk.ended = status == Z_STREAM_END;
    return walk;
}

/// The stream up to `end`, with zeros to the next whole byte. The first bit of the block that
/// starts at `start` says whether it is the last.
std::string blocks_up_to(const Bytes& stream, Boundary start, Boundary end, bool is_last) {
    std::string blocks(stream.data(), (end.bit + 7) / 8);
    blocks.back() = static_cast<char>(blocks.back() & (0xFF >> (8 * blocks.size() - end.bit)));
    const int flag = 1 << (start.bit % 8);
    char& flagged = blocks[start.bit / 8];
    flagged = static_cast<char>(is_last ? flagged | flag : flagged & ~flag);
    return blocks;
}

std::string big_endian(std::uint32_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
            static_cast<char>(number >> 8), static_cast<char>(number)};
}

} // namespace

Bytes inflate_stream(const Bytes& stream, std::size_t size) {
    const auto inflater = own(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    Buffer<char> raw(size);
    if (libdeflate_zlib_decompress(inflater.get(), stream.data(), stream.size(), raw.data(), size,
                                   nullptr) != LIBDEFLATE_SUCCESS) {
        fail_to_inflate(size);
    }
    return raw;
}

std::optional<Bytes> deflate_if_worthwhile(const Bytes& raw) {
    if (raw.size() <= smallest_deflated || raw.size() > largest_deflated) {
        return std::nullopt;
    }
    return deflate_with(libdeflate_zlib_compress, quick_level, raw);
}

Rope extend_stream(const Bytes& stream, std::size_t size, const Bytes& more) {
    const Walk walk = walk_blocks(stream, size);
    const Boundary end = walk.last[2];
    if (!walk.ended || end.size != size) {
        fail_to_inflate(size);
    }
    std::string blocks = blocks_up_to(stream, walk.last[1], end, false);
    blocks.resize((end.bit + 3 + 7) / 8);
    blocks += empty_block_length;
    const bool compresses = stream[0] == full_window && more.size() <= largest_deflated;
    return {
        to_bytes(std::move(blocks)),
        deflate_with(libdeflate_deflate_compress, compresses ? quick_level : stored_level, more),
        to_bytes(big_endian(libdeflate_adler32(end.checksum, more.data(), more.size())))};
}

std::optional<Bytes> cut_stream(const Bytes& stream, std::size_t size) {
    const auto [start, end, after_empty_block] = walk_blocks(stream, size).last;
    if (start.bit == 0 || end.size != size) {
        return std::nullopt;
    }
    return to_bytes(blocks_up_to(stream, start, end, true) + big_endian(end.checksum));
}

} // namespace leafwrap::fbx
