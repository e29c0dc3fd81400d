#include "leafwrap/core/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

namespace leafwrap {

void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& body) {
    if (count <= grain) {
        if (count > 0) {
            body(0, count);
        }
        return;
    }
    const std::size_t runs = (count + grain - 1) / grain;
    std::atomic<std::size_t> first_failed = runs;
    std::exception_ptr failure;
    std::mutex mutex;
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(std::size_t{0}, runs, [&](std::size_t run) {
            try {
                if (run < first_failed) {
                    body(run * grain, std::min(count, (run + 1) * grain));
                }
            } catch (...) {
                const std::scoped_lock lock(mutex);
                if (run < first_failed) {
                    first_failed = run;
                    failure = std::current_exception();
                }
            }
        });
    });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void parallel_invoke(const std::vector<std::function<void()>>& tasks) {
    parallel_each(tasks.size(), 1, [&](std::size_t index) { tasks[index](); });
}

} // namespace leafwrap
