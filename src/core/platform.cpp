#include "leafwrap/core/platform.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/limits.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <new>
#include <system_error>

namespace leafwrap {
namespace {

constexpr std::size_t huge_page = 2 << 20;

std::align_val_t alignment_of_block(std::size_t bytes) {
    return std::align_val_t{bytes >= huge_page ? huge_page : alignof(std::max_align_t)};
}

std::string last_error() { return std::generic_category().message(errno); }

} // namespace

void* allocate_block(std::size_t bytes) {
    void* block = ::operator new(bytes, alignment_of_block(bytes));
#ifdef MADV_HUGEPAGE
    if (bytes >= huge_page) {
        madvise(block, bytes, MADV_HUGEPAGE);
    }
#endif
    return block;
}

void free_block(void* block, std::size_t bytes) noexcept {
    ::operator delete(block, alignment_of_block(bytes));
}

Bytes platform::read_file(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        fail(Error::Kind::input, "cannot be read ({}); check the path", last_error());
    }
    const std::unique_ptr<const int, void (*)(const int*)> closer(
        &file, [](const int* open_file) { close(*open_file); });
    struct stat status {};
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        fail(Error::Kind::input, "is not a regular file; check the path");
    }
    const auto size = static_cast<std::size_t>(status.st_size);
    limits::check(size, limits::file_bytes, "bytes");
    if (size == 0) {
        return {};
    }
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (start == MAP_FAILED) {
        fail(Error::Kind::input, "cannot be read ({}); copy it to a local disk", last_error());
    }
    const std::shared_ptr<void> mapping(start, [size](void* mapped) { munmap(mapped, size); });
    return {mapping, {static_cast<const char*>(start), size}};
}

} // namespace leafwrap
