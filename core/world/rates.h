#pragma once

#include "core/world/world.h"

// How a rate becomes events in a world that moves in steps, whether it is fast, slow, changing or in
// competition with others. The scenario's checks refuse only what is faster than the steps themselves.

namespace shoal {

/// A creature's slow processes run when it decides. One with more than an event for each decision would be
/// capped by that, so it runs in every step.
inline bool outpacesDecisions(const World& world, const Traits& own, double rate) {
    return rate * world.secondsPerDecision(own) > 1 + 1e-6;
}

/// The time that one turn of such a process stands for.
inline double secondsPerTurn(const World& world, const Traits& own, double rate) {
    return outpacesDecisions(world, own, rate) ? world.dt() : world.secondsPerDecision(own);
}

/// rateOf(traits) is the rate of a creature's process.
template <class RateOf>
bool anyOutpacesDecisions(const World& world, const Population& population, const RateOf& rateOf) {
    for (std::size_t row = 0; row < population.size(); ++row) {
        const Traits own = population.traits(row);
        if (outpacesDecisions(world, own, rateOf(own))) return true;
        if (!own.varied()) break;
    }
    return false;
}

/// Calls body(row) for those that do not decide in this step, and whose process has a turn all the same.
template <class RateOf, class Body>
void forEachTurnBetweenDecisions(const World& world, const Population& population, const RateOf& rateOf,
                                 const Body& body) {
    if (!anyOutpacesDecisions(world, population, rateOf)) return;
    const std::span deciding = population.deciding();
    auto next = deciding.begin();
    for (std::size_t row = 0; row < population.size(); ++row) {
        if (next != deciding.end() && *next == row) {
            ++next;
        } else if (const Traits own = population.traits(row); outpacesDecisions(world, own, rateOf(own))) {
            body(row);
        }
    }
}

/// A share from 0 to 1, after a time in which it rose toward 1 and fell toward 0 at these rates. The series
/// stands in for an exponential at a fraction of the cost, and never overshoots.
inline double shareAfter(double share, double rise, double fall, double seconds) {
    const double x = (rise + fall) * seconds;
    const double growth = 1 + x * (1.0 / 2 + x * (1.0 / 6 + x * (1.0 / 24)));
    const double next = share + (rise * (1 - share) - fall * share) * seconds * growth / (1 + x * growth);
    return next < 1e-30 ? 0 : std::min(next, 1.0);
}

// The next two add a rate up step by step, so it may change in any way. They date each event as a share of
// the time since they were last settled, and of events that compete the earliest wins.

/// A rate at which something befalls each of many.
struct Hazard {
    double exposure = 0;  ///< the rate times the time

    /// Whether it must be settled now: it would miss those who come and go, or who die of something else.
    bool isPressing() const { return exposure >= 0.05; }
    double chance() const { return 1 - math::exp(-exposure); }
    /// For a uniform draw below chance().
    double dateOf(double draw) const { return -math::log(1 - draw) / exposure; }
};

/// A rate of events in all, which is met exactly: what is short of a whole one is carried over.
struct Quota {
    double owed = 0;
    double carried = 0;

    /// Sums of steps miss a whole number by rounding alone.
    std::size_t due() const { return static_cast<std::size_t>(owed + 1e-9); }
    /// Of the due events, counted from 1.
    double dateOf(std::size_t event) const {
        return (static_cast<double>(event) - carried) / std::max(owed - carried, 1e-300);
    }
    void settle() { carried = owed -= static_cast<double>(due()); }
};

}  // namespace shoal
