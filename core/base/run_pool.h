#pragma once

#include "core/base/progress.h"
#include "core/base/workers.h"

namespace shoal {

/// Runs many simulations side by side, each on one thread.
class RunPool {
public:
    /// 0 jobs is one for each core.
    explicit RunPool(int jobs = 0) : workers_(jobs, 2) {}

    std::size_t jobs() const { return workers_.threadsFor(2); }

    /// Calls body(index, its own progress) for each index below `count`, begun in order. `progress` hears of
    /// their sum, one call at a time. The first exception stops the other runs, and is thrown here.
    void forEach(std::size_t count, const std::function<void(std::size_t, const Progress&)>& body,
                 const Progress& progress = {});

private:
    Workers workers_;
};

}  // namespace shoal
