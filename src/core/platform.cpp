#include "leafwrap/core/platform.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/limits.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <new>
#include <system_error>
#include <thread>

extern char** environ;

namespace leafwrap {
namespace {

constexpr std::size_t huge_page = 2 << 20;

std::align_val_t alignment_of_block(std::size_t bytes) {
    return std::align_val_t{bytes >= huge_page ? huge_page : alignof(std::max_align_t)};
}

std::string last_error() { return std::generic_category().message(errno); }

/// Owns a file descriptor, which is negative if the call that gave it failed.
class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) {
            close(number_);
        }
    }
    operator int() const { return number_; }
    int release() { return std::exchange(number_, -1); }

private:
    int number_;
};

void check_written(bool succeeded) {
    if (!succeeded) {
        const bool full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
        fail(Error::Kind::output, "cannot be written ({}); {}", last_error(),
             full ? "free some disk space" : "check the folder and its permissions");
    }
}

/// The ends of the large files that are mapped, by their starts.
struct Mappings {
    std::mutex mutex;
    std::map<std::uintptr_t, std::uintptr_t> ends;
};

Mappings& mappings() {
    // Never destroyed, so that a file may outlive it at exit.
    static auto* const instance = new Mappings;
    return *instance;
}

std::shared_ptr<void> own_mapping(void* start, std::size_t size) {
    constexpr std::size_t large_file = 32 << 20;
    const auto address = reinterpret_cast<std::uintptr_t>(start);
    if (size >= large_file) {
        const std::scoped_lock lock(mappings().mutex);
        mappings().ends[address] = address + size;
    }
    return {start, [address, size](void* mapped) {
                const std::scoped_lock lock(mappings().mutex);
                mappings().ends.erase(address);
                munmap(mapped, size);
            }};
}

Bytes map_file(int file) {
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
    return {own_mapping(start, size), {static_cast<const char*>(start), size}};
}

void write_batch(int file, const std::vector<std::string_view>& batch) {
    std::vector<iovec> pieces;
    pieces.reserve(batch.size());
    for (const std::string_view piece : batch) {
        pieces.push_back({const_cast<char*>(piece.data()), piece.size()});
    }
    for (std::size_t next = 0; next < pieces.size();) {
        const ssize_t written = writev(file, &pieces[next], static_cast<int>(pieces.size() - next));
        check_written(written >= 0 || errno == EINTR);
        for (std::size_t left = std::max<ssize_t>(written, 0); left > 0;) {
            iovec& piece = pieces[next];
            const std::size_t taken = std::min(left, piece.iov_len);
            piece = {static_cast<char*>(piece.iov_base) + taken, piece.iov_len - taken};
            left -= taken;
            next += piece.iov_len == 0 ? 1 : 0;
        }
    }
    std::for_each(batch.begin(), batch.end(), platform::release_pages);
}

void write_all(int file, const Rope& content) {
    constexpr std::size_t batch_bytes = 8 << 20;
    std::vector<std::string_view> batch;
    std::size_t size = 0;
    for (const Bytes& piece : content) {
        for (std::size_t at = 0; at < piece.size(); at += batch_bytes) {
            size += batch.emplace_back(as_text(piece).substr(at, batch_bytes)).size();
            if (size >= batch_bytes || batch.size() == IOV_MAX) {
                write_batch(file, std::exchange(batch, {}));
                size = 0;
            }
        }
    }
    write_batch(file, batch);
}

/// A file with no name, which is gone once it is closed.
int unnamed_file() {
    std::FILE* stream = std::tmpfile();
    if (stream == nullptr) {
        fail(Error::Kind::output, "no temporary file can be made ({}); check the temporary folder",
             last_error());
    }
    const int file = fcntl(fileno(stream), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    std::fclose(stream);
    check_written(file >= 0);
    return file;
}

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
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (file < 0) {
        fail(Error::Kind::input, "cannot be read ({}); check the path", last_error());
    }
    return map_file(file);
}

void platform::release_pages(std::string_view bytes) {
    static const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
    const auto address = reinterpret_cast<std::uintptr_t>(bytes.data());
    const std::uintptr_t first = (address + page - 1) / page * page;
    const std::uintptr_t last = (address + bytes.size()) / page * page;
    if (first >= last) {
        return;
    }
    const std::scoped_lock lock(mappings().mutex);
    const auto after = mappings().ends.upper_bound(first);
    if (after != mappings().ends.begin() && last <= std::prev(after)->second) {
        madvise(reinterpret_cast<void*>(first), last - first, MADV_DONTNEED);
    }
}

void platform::create_file(const std::filesystem::path& path, const Rope& content,
                           const CreateOptions& options) {
    Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    check_written(file >= 0);
    if (struct stat old{}; stat(options.replaces.c_str(), &old) == 0) {
        // Only root may give a file away, and some file systems have no modes.
        if (fchown(file, old.st_uid, old.st_gid) != 0) {
            std::ignore = fchown(file, static_cast<uid_t>(-1), old.st_gid);
        }
        fchmod(file, old.st_mode & 0777);
    }
#ifdef __linux__
    // Only a hint: reserved blocks are filled faster, and a full disk fails the write below.
    fallocate(file, 0, 0, static_cast<off_t>(byte_count(content)));
#endif
    write_all(file, content);
    check_written(!options.durable || fsync(file) == 0);
    check_written(close(file.release()) == 0);
}

void platform::flush_folder(const std::filesystem::path& folder) {
    fsync(Descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)));
}

platform::Lock platform::lock_folder(const std::filesystem::path& folder, Wait wait) {
    auto file =
        std::make_shared<Descriptor>(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    return flock(*file, wait == Wait::yes ? LOCK_EX : LOCK_EX | LOCK_NB) == 0 ? file : nullptr;
}

platform::ChildResult platform::run_program(const std::filesystem::path& program,
                                            const std::vector<std::string>& arguments,
                                            const Rope& input) {
    // Files in place of pipes: neither side can block the other, and the output is mapped.
    const Descriptor in(unnamed_file());
    const Descriptor out(unnamed_file());
    const Descriptor errors(unnamed_file());
    write_all(in, input);
    lseek(in, 0, SEEK_SET);

    std::vector<char*> words{const_cast<char*>(program.c_str())};
    for (const std::string& argument : arguments) {
        words.push_back(const_cast<char*>(argument.c_str()));
    }
    words.push_back(nullptr);

    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, in, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, errors, STDERR_FILENO);
    sigset_t unblocked;
    sigemptyset(&unblocked);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &unblocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child = 0;
    errno = posix_spawn(&child, program.c_str(), &streams, &attributes, words.data(), environ);
    const std::string failure = errno == 0 ? "" : last_error();
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    if (!failure.empty()) {
        fail(Error::Kind::input, "{} cannot be started ({}); check the installation",
             program.string(), failure);
    }

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return {.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
            .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
            .output = map_file(out),
            .errors = std::string(as_text(map_file(errors)))};
}

std::filesystem::path platform::own_program() {
#ifdef __APPLE__
    char path[PATH_MAX];
    std::uint32_t size = sizeof path;
    _NSGetExecutablePath(path, &size);
    return path;
#else
    // The link itself, which still works once the file has been replaced by an upgrade.
    return "/proc/self/exe";
#endif
}

platform::ChildResult platform::run_self(const std::vector<std::string>& arguments,
                                         const Rope& input) {
    return run_program(own_program(), arguments, input);
}

void platform::on_interrupt(std::function<void()> clean_up) {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    sigset_t awaited;
    sigemptyset(&awaited);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction current {};
        sigaction(number, nullptr, &current);
        // nohup and its like have asked for the signal to be ignored.
        if (current.sa_handler != SIG_IGN) {
            sigaddset(&awaited, number);
        }
    }
    pthread_sigmask(SIG_BLOCK, &awaited, nullptr);
    std::thread([awaited, clean_up = std::move(clean_up)] {
        int number = 0;
        if (sigwait(&awaited, &number) == 0) {
            clean_up();
            pthread_sigmask(SIG_UNBLOCK, &awaited, nullptr);
            std::raise(number);
        }
    }).detach();
}

void platform::end_after(std::chrono::seconds time) { alarm(static_cast<unsigned>(time.count())); }

void platform::keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_TOP_PAD, 16 << 20);
    // One allocation grows the heap by its padding, which can then have huge pages.
    auto* const old_end = static_cast<char*>(sbrk(0));
    void* volatile grown = std::malloc(huge_page);
    madvise(old_end, static_cast<char*>(sbrk(0)) - old_end, MADV_HUGEPAGE);
    std::free(grown);
#endif
}

std::uint64_t platform::peak_memory() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss;
#else
    return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
#endif
}

std::filesystem::path platform::user_cache_folder() {
    if (const char* caches = std::getenv("XDG_CACHE_HOME"); caches != nullptr && *caches == '/') {
        return caches;
    }
    const char* home = std::getenv("HOME");
    return home != nullptr && *home == '/' ? std::filesystem::path(home) / ".cache" : "";
}

int platform::terminal_columns() {
    constexpr int usual_columns = 80;
    winsize size{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) {
        return 0;
    }
    return size.ws_col > 0 ? size.ws_col : usual_columns;
}

} // namespace leafwrap
