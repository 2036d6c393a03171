#include "core/base/workers.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <chrono>
#include <optional>

#ifdef SHOAL_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace shoal {
namespace {

// ThreadSanitizer cannot see into the system's oneTBB. This file is built without it, and tells it of the
// fork and the join instead, so that the work in between is checked with no suppression.
#ifdef SHOAL_THREAD_SANITIZER
void announceRelease(char& edge) {
    __tsan_release(&edge);
}
void announceAcquire(char& edge) {
    __tsan_acquire(&edge);
}
#else
void announceRelease(char&) {}
void announceAcquire(char&) {}
#endif

thread_local double sharedSeconds = 0;

}  // namespace

double secondsInSharedWork() {
    return sharedSeconds;
}

struct Workers::Pool {
    std::optional<tbb::global_control> moreThreadsThanCores;
    tbb::task_arena arena;
};

Workers::Workers(int threads, std::size_t fewestSharedRows)
    : threads_(threads > 0 ? threads : tbb::info::default_concurrency()),
      fewestSharedRows_(fewestSharedRows) {}

Workers::~Workers() = default;

void Workers::run(std::size_t count, const void* body, void (*call)(const void*, std::size_t, std::size_t)) {
    if (!pool_) {
        pool_ = std::make_unique<Pool>();
        const auto threads = static_cast<int>(threads_);
        if (threads > tbb::info::default_concurrency()) {
            pool_->moreThreadsThanCores.emplace(tbb::global_control::max_allowed_parallelism, threads_);
        }
        pool_->arena.initialize(threads);
    }
    const auto start = std::chrono::steady_clock::now();
    char fork = 0;
    char join = 0;
    announceRelease(fork);
    pool_->arena.execute([&] {
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count), [&](const auto& range) {
            announceAcquire(fork);
            call(body, range.begin(), range.end());
            announceRelease(join);
        });
    });
    announceAcquire(join);
    sharedSeconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace shoal
