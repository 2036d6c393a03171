#include "core/base/run_pool.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

namespace shoal {

void RunPool::forEach(std::size_t count, const std::function<void(std::size_t, const Progress&)>& body,
                      const Progress& progress) {
    std::stop_source stop;
    const std::stop_callback forward(progress.stop, [&] { stop.request_stop(); });
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;  // over the two below
    double done = 0;
    std::exception_ptr failure;
    workers_.share(std::min(count, jobs()), count, [&](std::size_t, std::size_t) {
        double reported = 0;
        Progress own{stop.get_token(), [&](double share) {
                         if (!progress.report) return;
                         const std::scoped_lock lock(mutex);
                         done += share - std::exchange(reported, share);
                         progress.report(done / static_cast<double>(count));
                     }};
        try {
            for (std::size_t index = next++; index < count; index = next++, reported = 0) {
                own.check();
                body(index, own);
                own.report(1);
            }
        } catch (...) {
            const std::scoped_lock lock(mutex);
            if (!failure) failure = std::current_exception();
            stop.request_stop();
        }
    });
    if (failure) std::rethrow_exception(failure);
}

}  // namespace shoal
