#pragma once

#include <exception>
#include <functional>
#include <stop_token>

namespace shoal {

/// Ends work whose Progress was stopped. It is no runtime_error, so code that handles failures lets it pass.
struct Canceled : std::exception {
    const char* what() const noexcept override { return "interrupted"; }
};

/// How long work tells how far it is, and learns that it should stop. An empty one does neither.
struct Progress {
    std::stop_token stop{};  ///< for Simulation::step(), which can give up in the middle
    std::function<void(double)> report{};

    /// Throws Canceled once a stop is requested.
    void check() const {
        if (stop.stop_requested()) throw Canceled();
    }
    /// Reports the share done, from 0 to 1, and checks.
    void operator()(double share) const {
        if (report) report(share);
        check();
    }
    template <class Count>
    void operator()(Count done, Count total) const {
        (*this)(static_cast<double>(done) / static_cast<double>(total));
    }
    /// For a stage that takes the work from one share to another.
    Progress part(double from, double to) const {
        if (!report) return *this;
        return {stop, [whole = report, from, to](double share) { whole(from + (to - from) * share); }};
    }
    /// For one of `count` equal stages.
    Progress nth(std::size_t index, std::size_t count) const {
        const auto stages = static_cast<double>(count);
        return part(static_cast<double>(index) / stages, static_cast<double>(index + 1) / stages);
    }
};

}  // namespace shoal
