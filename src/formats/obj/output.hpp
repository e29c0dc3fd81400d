#pragma once

#include "leafwrap/core/array.hpp"
#include "leafwrap/core/math.hpp"

#include <charconv>
#include <cstring>

namespace leafwrap::obj {

/// Builds a rope from printed text and from long stretches of a file, which it does not copy.
class Output {
public:
    /// `expected_bytes` is a guess at how much will be printed.
    explicit Output(std::size_t expected_bytes) : block_bytes_(expected_bytes) {}

    void add(std::string_view text) {
        if (!text.empty()) {
            make_room(text.size());
            std::memcpy(next_, text.data(), text.size());
            next_ += text.size();
        }
    }

    void add_integer(std::int64_t number) {
        constexpr std::size_t longest = 20;
        make_room(longest);
        next_ = std::to_chars(next_, end_, number).ptr;
    }

    /// Each number after a space, in the fewest digits that read back as the same float.
    void add_vector(const Vec3& vector);

    void carry(const Bytes& bytes, std::size_t begin, std::size_t end) {
        if (end - begin < shortest_slice) {
            add({bytes.data() + begin, end - begin});
        } else {
            close_piece();
            rope_.push_back(bytes.slice(begin, end - begin));
        }
    }

    Rope finish();

private:
    /// Below this, a piece of its own costs more than a copy.
    static constexpr std::size_t shortest_slice = 16384;

    void make_room(std::size_t bytes) {
        if (static_cast<std::size_t>(end_ - next_) < bytes) {
            open_block(bytes);
        }
    }
    void open_block(std::size_t bytes);
    void close_piece();

    Rope rope_;
    std::size_t block_bytes_;
    std::shared_ptr<Buffer<char>> block_;
    char* piece_ = nullptr;
    char* next_ = nullptr;
    char* end_ = nullptr;
};

Rope concatenate(const std::vector<Rope>& ropes);

} // namespace leafwrap::obj
