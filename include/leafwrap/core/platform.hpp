#pragma once

#include "leafwrap/core/array.hpp"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

/// All that standard C++ lacks. No other file calls the operating system.
namespace leafwrap::platform {

/// A regular file's bytes, mapped where the system can. Throws an input or limit Error.
Bytes read_file(const std::filesystem::path& path);

/// Lets the system take back the memory behind a part of a large file from read_file, which it
/// reads again if need be. Does nothing for any other bytes.
void release_pages(std::string_view bytes);

struct CreateOptions {
    /// The file that the new one will replace. If it exists, its mode and owner are kept.
    std::filesystem::path replaces;
    /// Wait until the bytes are on the disk.
    bool durable = false;
};

/// Writes a file that does not exist yet. Throws an output Error, and may leave a part behind.
void create_file(const std::filesystem::path& path, const Rope& content,
                 const CreateOptions& options = {});

/// Waits until a folder's list of names is on the disk.
void flush_folder(const std::filesystem::path& folder);

/// Held until its last copy goes or the process ends, however it ends.
using Lock = std::shared_ptr<void>;
enum class Wait : bool { no, yes };

/// Locks a folder against other threads and processes that ask, and leaves no file. Null if another
/// holds it and `wait` is no, or if the file system has no locks.
Lock lock_folder(const std::filesystem::path& folder, Wait wait);

struct ChildResult {
    /// Valid if `signal` is 0.
    int exit_code = 0;
    /// The signal that ended it, or 0.
    int signal = 0;
    /// What it wrote to stdout and to stderr.
    Bytes output;
    std::string errors;
};

/// Runs a program with no shell, gives it `input` as stdin and waits for it. Throws an input Error
/// if it cannot be started.
ChildResult run_program(const std::filesystem::path& program,
                        const std::vector<std::string>& arguments, const Rope& input = {});

/// The file of the running program.
std::filesystem::path own_program();

/// Runs this program again, as run_program does.
ChildResult run_self(const std::vector<std::string>& arguments, const Rope& input = {});

/// On Ctrl-C or a request to end, calls `clean_up` on a thread of its own and then ends the
/// process. A closed pipe or a cap on file sizes becomes a failed write. Call it before any thread
/// starts.
void on_interrupt(std::function<void()> clean_up);

/// Has the system end this process after a time, whatever it is doing then.
void end_after(std::chrono::seconds time);

/// Tunes the allocator for a short run, in which page faults cost more than a few spare megabytes.
void keep_freed_memory();

/// The most memory that this process has held, in bytes. A child may start at its parent's figure.
std::uint64_t peak_memory();

/// Where programs keep caches for this user. Empty if there is no such place.
std::filesystem::path user_cache_folder();

/// The width of the terminal on stderr, or 0 if stderr is none.
int terminal_columns();

} // namespace leafwrap::platform
