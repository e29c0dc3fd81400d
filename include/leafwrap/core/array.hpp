#pragma once

#include <cassert>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace leafwrap {

/// Memory aligned for any vector type. Large blocks ask for huge pages, since page faults
/// otherwise cost more than the work done on a mesh.
void* allocate_block(std::size_t bytes);
void free_block(void* block, std::size_t bytes) noexcept;

template <class T>
struct BlockAllocator {
    using value_type = T;

    BlockAllocator() = default;
    template <class U>
    explicit BlockAllocator(const BlockAllocator<U>& /*other*/) noexcept {}

    T* allocate(std::size_t count) { return static_cast<T*>(allocate_block(count * sizeof(T))); }
    void deallocate(T* block, std::size_t count) noexcept { free_block(block, count * sizeof(T)); }
    template <class U>
    void construct(U* place) {
        ::new (static_cast<void*>(place)) U;
    }
    bool operator==(const BlockAllocator&) const = default;
};

/// A vector for mesh-sized data. `Buffer<T>(n)` and `resize(n)` leave new elements uninitialised.
template <class T>
using Buffer = std::vector<T, BlockAllocator<T>>;

/// Immutable elements with shared ownership: a finished Buffer, or a window on a file's bytes.
/// Copies and slices are cheap.
template <class T>
class Array {
public:
    using value_type = T;
    using const_iterator = const T*;

    Array() = default;
    Array(std::shared_ptr<const void> owner, std::span<const T> items)
        : owner_(std::move(owner)), items_(items) {}
    Array(Buffer<T>&& items) {
        auto held = std::make_shared<const Buffer<T>>(std::move(items));
        items_ = *held;
        owner_ = std::move(held);
    }
    Array(std::initializer_list<T> items) : Array(Buffer<T>(items)) {}

    const T* data() const { return items_.data(); }
    std::size_t size() const { return items_.size(); }
    bool empty() const { return items_.empty(); }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size(); }
    const T& operator[](std::size_t index) const {
        assert(index < size());
        return items_[index];
    }

    Array slice(std::size_t first, std::size_t count) const {
        assert(first <= size() && count <= size() - first);
        return {owner_, items_.subspan(first, count)};
    }

    /// The same memory as elements of another plain type, for which it must be aligned.
    template <class U>
    Array<U> as() const {
        return {owner_, {reinterpret_cast<const U*>(data()), size() * sizeof(T) / sizeof(U)}};
    }

private:
    std::shared_ptr<const void> owner_;
    std::span<const T> items_;
};

using Bytes = Array<char>;

/// A file's content in pieces, so that bytes carried through are never copied in memory.
using Rope = std::vector<Bytes>;

Bytes to_bytes(std::string text);
inline std::string_view as_text(const Bytes& bytes) { return {bytes.data(), bytes.size()}; }
std::size_t byte_count(const Rope& rope);
Bytes flatten(const Rope& rope);

} // namespace leafwrap
