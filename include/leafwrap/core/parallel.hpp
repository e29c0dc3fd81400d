#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace leafwrap {

/// Elements for each task when an element takes a few nanoseconds.
constexpr std::size_t light_grain = 16384;

/// Calls `body(begin, end)` for each run of `grain` indices below `count`. The runs do not depend
/// on the number of threads, and if several throw, the earliest run's exception is the one seen.
/// A waiting thread takes no outside work, so a caller may hold a lock.
void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& body);

/// Calls `body(index)` for each index below `count`, as parallel_for does.
template <class Body>
void parallel_each(std::size_t count, std::size_t grain, const Body& body) {
    parallel_for(count, grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            body(index);
        }
    });
}

/// The value of `body(begin, end)` for each run, in order, for the caller to combine.
template <class Body>
auto parallel_runs(std::size_t count, std::size_t grain, const Body& body) {
    std::vector<decltype(body(count, count))> results((count + grain - 1) / grain);
    parallel_for(count, grain, [&](std::size_t begin, std::size_t end) {
        results[begin / grain] = body(begin, end);
    });
    return results;
}

/// Runs independent tasks side by side.
void parallel_invoke(const std::vector<std::function<void()>>& tasks);

} // namespace leafwrap
