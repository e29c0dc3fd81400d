#include "output.hpp"

#include <fmt/compile.h>

#include <algorithm>

namespace leafwrap::obj {

void Output::add_vector(const Vec3& vector) {
    constexpr std::size_t longest_number = 24;
    make_room(3 * longest_number);
    for (const float number : vector) {
        *next_++ = ' ';
        next_ = fmt::format_to(next_, FMT_COMPILE("{}"), number);
    }
}

Rope Output::finish() {
    close_piece();
    return std::move(rope_);
}

void Output::open_block(std::size_t bytes) {
    close_piece();
    block_ = std::make_shared<Buffer<char>>(std::max(bytes, block_bytes_));
    piece_ = next_ = block_->data();
    end_ = next_ + block_->size();
}

void Output::close_piece() {
    if (next_ != piece_) {
        rope_.emplace_back(block_, std::span<const char>(piece_, next_));
        piece_ = next_;
    }
}

Rope concatenate(const std::vector<Rope>& ropes) {
    Rope whole;
    for (const Rope& rope : ropes) {
        whole.insert(whole.end(), rope.begin(), rope.end());
    }
    return whole;
}

} // namespace leafwrap::obj
