#pragma once

#include "leafwrap/core/array.hpp"
#include "leafwrap/core/math.hpp"

#include <cstring>
#include <mutex>

namespace leafwrap::obj {

/// Hands many Outputs their memory from a few large blocks, which get huge pages.
class Arena {
public:
    struct Block {
        std::shared_ptr<const void> owner;
        std::span<char> room;
    };

    /// Safe to call from several threads.
    Block take(std::size_t bytes);

private:
    std::mutex mutex_;
    Block rest_;
    std::size_t taken_ = 0;
};

/// Builds a rope from printed text and from long stretches of a file, which it does not copy.
class Output {
public:
    explicit Output(Arena& arena) : arena_(arena) {}

    void add(std::string_view text) {
        if (!text.empty()) {
            make_room(text.size());
            std::memcpy(next_, text.data(), text.size());
            next_ += text.size();
        }
    }

    void add_integer(std::int64_t number);

    /// Each number after a space, in digits that read back as the same float.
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
    static constexpr std::size_t shortest_slice = 4096;

    void make_room(std::size_t bytes) {
        if (static_cast<std::size_t>(end_ - next_) < bytes) {
            open_block(bytes);
        }
    }
    void open_block(std::size_t bytes);
    void close_piece();

    Arena& arena_;
    Rope rope_;
    Arena::Block block_;
    char* piece_ = nullptr;
    char* next_ = nullptr;
    char* end_ = nullptr;
};

Rope concatenate(const std::vector<Rope>& ropes);

} // namespace leafwrap::obj
